/**
 * Adds a Follow button, which zooms in until `reach` metres are in view on each side of `placeOfVehicle()`.
 * Returns a function that keeps that place in the middle, while the user wants it there.
 */
function makeFollower(view, reach, placeOfVehicle) {
  const button = view.addButton("Follow", "Keep the vehicle in view", () => {
    button.ariaPressed = button.ariaPressed !== "true";
    const near = view.height / (2 * reach);
    if (button.ariaPressed === "true") view.centreOn(placeOfVehicle(), Math.max(view.scale, near));
  });
  Object.assign(button, { id: "follow", ariaPressed: false });
  view.onMove = () => (button.ariaPressed = false);
  return () => button.ariaPressed === "true" && view.centreOn(placeOfVehicle());
}

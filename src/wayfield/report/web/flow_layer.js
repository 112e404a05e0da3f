/** The flow that a route was planned by, one leg at a time, from what flow_data() wrote. */
class FlowLayer {
  #legs;
  #leg = 0;
  #shown = { pressure: true, region: true, streamlines: true, samples: true };
  #buttons = [];

  static async load(legs) {
    const withImages = async (leg) =>
      leg.frame
        ? { ...leg, pressure: await loadImage(leg.pressure), region: await loadImage(leg.region) }
        : leg;
    return new FlowLayer(await Promise.all(legs.map(withImages)));
  }

  constructor(legs) {
    this.#legs = legs;
  }

  addControlsTo(view) {
    view.addToLegend("pressure, low to high by rank", "middle-pressure", "ramp");
    view.addToLegend("strong flow", "strong-flow", "ring");
    view.addToLegend("streamline", "streamline", "line");
    view.addToLegend("sample", "sample", "dot");
    this.#buttons = [
      view.addToggle(this.#shown, "pressure", "Pressure", "pressure"),
      view.addToggle(this.#shown, "region", "Strong flow", "region of strong flow"),
      view.addToggle(this.#shown, "streamlines", "Streamlines", "streamlines"),
      view.addToggle(this.#shown, "samples", "Samples", "samples"),
    ];
    if (this.#legs.length > 1) this.#buttons.push(this.#addLegButton(view));
  }

  showControls(visible) {
    for (const button of this.#buttons) button.hidden = !visible;
  }

  draw(painter) {
    const leg = this.#legs[this.#leg];
    for (const part of ["pressure", "region"]) {
      if (this.#shown[part] && leg.frame) painter.tint(leg[part], leg.frame);
    }
    if (this.#shown.streamlines)
      for (const line of leg.streamlines) painter.line(line, "streamline", 0.8, 0.35);
    if (this.#shown.samples) for (const sample of leg.samples) painter.dot(sample, 2.2, "sample");
  }

  #addLegButton(view) {
    const text = () => `Leg ${this.#leg + 1} of ${this.#legs.length}`;
    const button = view.addButton(text(), "Show the next leg's flow", () => {
      this.#leg = (this.#leg + 1) % this.#legs.length;
      button.textContent = text();
      view.redraw();
    });
    return Object.assign(button, { id: "leg" });
  }
}

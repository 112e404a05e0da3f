// The page of `wayfield plan` on a 3D map.

const { routes, queryCount, radius, requiredClearance, drifts, knowsEnergy } = pageData;
const map = new VoxelLayer(pageData.map);
const view = new SpaceView(byId("map"), map);
const layers = routes.map((route) => new TrajectoryLayer(route, map, radius));
const marginLevel = { name: "margin", value: 0, colour: "fence" };
// More digits would not fit beside the plot.
const inKilojoules = routes.some(({ samples }) => samples?.energy?.at(-1) >= 1e4);
const plots = makePlots();
const convergencePlot = new Plot(byId("convergence"), {
  name: "Best ant",
  unit: pageData.costUnit,
  xUnit: "",
  second: { name: "mean", colour: "fence" },
  fromZero: false,
  nullText: "–",
});
const paceText = new Text();
const paceRamp = rampOf("pace").map((channels) => `rgb(${channels.join(" ")})`);
const shown = { power: false };
let chosen = 0;

function makePlots() {
  const levels = [
    ...(requiredClearance > 0 ? [{ name: "required", value: requiredClearance, colour: "alarm" }] : []),
    ...(drifts ? [marginLevel] : []),
  ];
  return new RoutePlots(view, "m", {
    ...(knowsEnergy && { energy: { name: "Energy", unit: inKilojoules ? "kJ" : "J", decimals: 1 } }),
    speed: { name: "Speed", unit: "m/s" },
    height: { name: "Height", unit: "m", fromZero: false },
    clearance: { name: "Clearance", unit: "m", levels },
  });
}

function factsOf({ waypoints, tightest, facts }) {
  const places = waypoints.map((place, i) => [waypointStyle(i, waypoints.length).name, view.textOf(place, ", ")]);
  if (tightest) {
    places.push(
      ["Tightest place", view.textOf(tightest.position, ", ")],
      ["Clearance there", `${fixed(tightest.clearance, 3)} m`],
    );
  }
  return [...places, ...facts];
}

/** For each sample, by its speed or its power. It also puts their range in the legend. */
function coloursOf(samples) {
  paceText.parentNode.hidden = !samples;
  if (!samples) return [];
  const [name, unit] = shown.power ? ["power", "W"] : ["speed", "m/s"];
  const [[low], [high]] = boundsOf(samples[name].map((value) => [value]));
  paceText.data = `${name}, ${fixed(low, 1)} to ${fixed(high, 1)} ${unit}`;
  return samples[name].map((value) => paceRamp[Math.round(((value - low) / (high - low) || 0) * 127)]);
}

function choose(index) {
  chosen = index;
  const route = routes[index];
  const { samples, convergence } = route;
  byId("route-list").selectedIndex = index;
  showReason(route.reason);
  showFacts(byId("route-facts"), queryCount > 1 ? `Query ${route.number}` : "Flight", factsOf(route));
  marginLevel.value = route.margin;
  const columns = samples && { ...samples, height: samples.position.map(([, , z]) => z) };
  if (inKilojoules && samples) columns.energy = samples.energy.map((joules) => joules / 1000);
  plots.show(columns);
  byId("convergence").hidden = !convergence;
  if (convergence) convergencePlot.show(convergence.iteration, convergence.best, [], convergence.mean);

  const places = placesOf(index);
  const above = boundsOf(places)[1][2] + radius + map.resolution / 2;
  // With neither a flight nor a gap to show, the page serves to find better places.
  const isLost = !samples && !route.tightest;
  view.setSubject(isLost ? [...places, ...cornersOf(map.box)] : places);
  view.cutAt(isLost ? Math.max(above, (map.box[0][2] + map.box[1][2]) / 2) : above);
}

/** What the view should hold. A refused waypoint may be far off the map, and would leave it a speck. */
function placesOf(index) {
  const { places } = layers[index];
  if (routes[index].ok) return places;
  const [low, high] = map.box;
  const room = 0.2 * Math.hypot(...high.map((value, axis) => value - low[axis]));
  return places.map((place) => place.map((value, axis) => clamp(value, low[axis] - room, high[axis] + room)));
}

function pickRouteAt(pixel) {
  const gaps = layers.map((layer) => layer.nearest(view, pixel).gap);
  const index = gaps.indexOf(Math.min(...gaps));
  const picks = gaps[index] <= PICK_REACH && gaps[index] < gaps[chosen];
  if (picks) choose(index);
  return picks;
}

view.addToLegend(paceText, "ink", "ramp paces");
if (pageData.solvedCount > 0) {
  if (radius > 0 || drifts) view.addToLegend(drifts ? "hull and margin" : "hull and clearance", "tube", "cell");
  if (knowsEnergy) view.addToggle(shown, "power", "Power", "power along the flight, in place of its speed");
}
if (queryCount > 1) {
  showQueryList(pageData, choose);
  view.addToLegend("other flights", "route", "line");
  if (pageData.solvedCount < queryCount) view.addToLegend("ends with no flight", "alarm", "dot");
  const opacity = crowdOpacity(routes.length);
  view.layers.unshift((painter) => layers.forEach((layer) => layer.drawFaintly(painter, opacity)));
  view.onTap = (_, pixel) => pickRouteAt(pixel);
} else {
  showOutcome(routes[0].ok ? "Flight found" : "No flight", routes[0].ok);
}
view.layers.push((painter) => {
  const { samples, margin } = routes[chosen];
  layers[chosen].draw(painter, coloursOf(samples), Math.max(margin, requiredClearance));
  if (plots.cursor !== null) layers[chosen].drawVehicle(painter, plots.cursor);
});
view.onHover = (_, pixel) => {
  const nearest = pixel && layers[chosen].nearest(view, pixel);
  plots.setCursor(nearest && nearest.gap <= PICK_REACH ? nearest.index : null);
};

showFacts(byId("run-facts"), "Run", pageData.facts);
if (queryCount > 1) {
  // The first view holds every flight, and lies along the longer side of them all.
  const places = routes.flatMap((_, index) => placesOf(index));
  const [low, high] = boundsOf(places);
  view.setSubject([low, ...places, high]);
  view.lookAslant();
}
choose(0);
if (queryCount === 1) view.lookAslant();

// The page of `wayfield plan`.

const PICK_REACH = 12; // pixels from a route within which the pointer is on it

const { routes, queryCount, solvedCount, requiredClearance, preferredClearance } = pageData;
const routeLayers = routes.map((route) => new RouteLayer(route, pageData.footprint));
const view = await MapView.create(byId("map"), pageData.map);
const plots = makePlots();
let chosen = 0;
let cursor = null;

/** Keyed by the column of samples that each shows. */
function makePlots() {
  const levels = [{ name: "required", value: requiredClearance, colour: "alarm" }];
  if (preferredClearance > requiredClearance)
    levels.push({ name: "preferred", value: preferredClearance, colour: "start" });
  const plotOf = (options) =>
    Object.assign(new Plot(byId("plots"), { xUnit: "m", ...options }), { onHover: setCursor });
  return new Map([
    ["clearance", plotOf({ name: "Clearance", unit: "m", levels })],
    ["curvature", plotOf({ name: "Curvature", unit: "1/m" })],
    ["speed", plotOf({ name: "Speed", unit: "m/s" })],
  ]);
}

function setCursor(index) {
  if (index === cursor) return;
  cursor = index;
  for (const plot of plots.values()) plot.setCursor(index);
  view.redraw();
}

function factsOf({ waypoints, samples, leastClearance, pivots, tightest }) {
  const facts = waypoints.map(({ position, heading }, i) => [
    waypointStyle(i, waypoints.length).name,
    view.textOf(position, ", ") + (heading === null ? "" : `, ${fixed((heading * 180) / Math.PI, 0)}°`),
  ]);
  if (samples) {
    facts.push(
      ["Length", `${fixed(samples.distance.at(-1), 2)} m`],
      ["Travel time", `${fixed(samples.time.at(-1), 1)} s`],
      ["Least clearance", `${fixed(leastClearance, 3)} m`],
      ["Turns on the spot", String(pivots.length)],
    );
  }
  if (tightest)
    facts.push(
      ["Tightest place", view.textOf(tightest.position, ", ")],
      ["Its width", `${fixed(tightest.width, 3)} m`],
    );
  return facts;
}

function choose(index) {
  [chosen, cursor] = [index, null];
  const route = routes[index];
  byId("route-list").selectedIndex = index;
  Object.assign(byId("reason"), { textContent: route.reason, hidden: route.ok });
  showFacts(byId("route-facts"), queryCount > 1 ? `Query ${route.number}` : "Route", factsOf(route));
  byId("plots").hidden = !route.samples;
  for (const [column, plot] of plots) plot.show(route.samples?.distance ?? [], route.samples?.[column] ?? []);
  view.redraw();
}

function showBatch() {
  byId("batch").hidden = false;
  const options = routes.map(({ number, ok, samples }) =>
    element(
      "option",
      { className: ok ? "" : "failed" },
      `${number}: ${samples ? `${fixed(samples.distance.at(-1), 2)} m` : "no route"}`,
    ),
  );
  byId("route-list").append(...options);
  byId("route-list").onchange = (event) => choose(event.target.selectedIndex);
  const failures = routes.filter((route) => !route.ok).length;
  const leftOut =
    routes.length === queryCount
      ? ""
      : `To stay small, this page holds ${routes.length} of the ${queryCount} queries` +
        (solvedCount < queryCount
          ? `, with ${failures} of the ${queryCount - solvedCount} that failed. `
          : ". ");
  byId("batch-note").textContent = `${leftOut}Pick one here, or click it on the map.`;

  const opacity = clamp(3 / Math.sqrt(routes.length), 0.18, 0.45);
  view.layers.push((painter) => routeLayers.forEach((layer) => layer.drawFaintly(painter, opacity)));
  view.onTap = (place) => {
    const gaps = routeLayers.map((layer) => layer.nearest(place).gap);
    const nearest = gaps.indexOf(Math.min(...gaps));
    // A click on the route that is already chosen pins, so that a crowded map can still be pinned.
    const picks = nearest !== chosen && gaps[nearest] * view.scale <= PICK_REACH;
    if (picks) choose(nearest);
    return picks;
  };
}

function showRoutes() {
  if (queryCount > 1) {
    showOutcome(`${solvedCount} of ${queryCount} solved`, solvedCount === queryCount);
    showBatch();
  } else {
    showOutcome(routes[0].ok ? "Route found" : "No route", routes[0].ok);
  }
  if (solvedCount > 0) view.addToLegend("route", "route", "line");
  if (routes.some((route) => route.pivots.length > 0)) view.addToLegend("turn on the spot", "ink", "turn");
  if (queryCount > 1 && solvedCount < queryCount) view.addToLegend("ends with no route", "alarm", "dot");
  view.addButton("Route", "Zoom to the route", () => view.fit(routeLayers[chosen].bounds));
  view.layers.push((painter) => {
    routeLayers[chosen].draw(painter);
    if (cursor !== null) routeLayers[chosen].drawVehicle(painter, cursor);
  });
  view.onHover = (place) => {
    const nearest = place && routeLayers[chosen].nearest(place);
    setCursor(nearest && nearest.gap * view.scale <= PICK_REACH ? nearest.index : null);
  };
  choose(0);
}

showFacts(byId("run-facts"), "Run", pageData.facts);
showFacts(byId("settings"), "Settings", pageData.settings);
if (routes.length > 0) showRoutes();

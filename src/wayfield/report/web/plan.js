// The page of `wayfield plan`.

const { routes, queryCount, solvedCount, requiredClearance, preferredClearance } = pageData;
/** For each query, its route and then the alternatives. */
const rankings = routes.map((route) => [
  route,
  ...route.alternatives.map((other) => ({ ...route, ...other })),
]);
const layers = rankings.map((ranking) => ranking.map((route) => new RouteLayer(route, pageData.footprint)));
const withFlow = routes.find((route) => route.flows);
const flowLayer = withFlow && (await FlowLayer.load(withFlow.flows));
const view = new MapView(byId("map"), await GridLayer.load(pageData.map));
const plots = makePlots();
const shown = { alternatives: true };
const chosenLayer = () => layers[chosen][chosenRank];
let chosen = 0;
let chosenRank = 0;

function makePlots() {
  const levels = [{ name: "required", value: requiredClearance, colour: "alarm" }];
  if (preferredClearance > requiredClearance)
    levels.push({ name: "preferred", value: preferredClearance, colour: "start" });
  return new RoutePlots(view, "m", {
    clearance: { name: "Clearance", unit: "m", levels },
    curvature: { name: "Curvature", unit: "1/m" },
    speed: { name: "Speed", unit: "m/s" },
  });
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

function showRanking(ranking) {
  const options = ranking.map(({ samples }, rank) =>
    element("option", {}, samples ? `${rank + 1}: ${fixed(samples.distance.at(-1), 2)} m` : ""),
  );
  byId("ranking").hidden = ranking.length < 2;
  Object.assign(byId("rank-list"), { size: Math.min(ranking.length, 6) }).replaceChildren(...options);
}

function choose(index, rank = 0) {
  [chosen, chosenRank] = [index, rank];
  const route = rankings[index][rank];
  showRanking(rankings[index]);
  byId("route-list").selectedIndex = index;
  byId("rank-list").selectedIndex = rank;
  flowLayer?.showControls(routes[index] === withFlow);
  showReason(route.reason);
  showFacts(byId("route-facts"), queryCount > 1 ? `Query ${route.number}` : "Route", factsOf(route));
  plots.show(route.samples);
}

function showBatch() {
  showQueryList(pageData, choose, withFlow ? ` The flow is drawn for query ${withFlow.number}.` : "");
  const opacity = crowdOpacity(routes.length);
  view.layers.push((painter) => layers.forEach(([layer]) => layer.drawFaintly(painter, opacity)));
}

/** Of the routes in sight. A click on the chosen one pins, so that a crowded map can still be pinned. */
function pickRouteAt(place) {
  let nearest = { gap: chosenLayer().nearest(place).gap };
  layers.forEach((ranking, index) => {
    const inSight = index === chosen ? (shown.alternatives ? ranking : []) : ranking.slice(0, 1);
    inSight.forEach((layer, rank) => {
      const { gap } = layer.nearest(place);
      if (gap < nearest.gap) nearest = { gap, choice: [index, rank] };
    });
  });
  const picks = "choice" in nearest && nearest.gap * view.scale <= PICK_REACH;
  if (picks) choose(...nearest.choice);
  return picks;
}

function showAlternatives() {
  view.addToLegend("other route", "alternative", "line");
  view.addToggle(shown, "alternatives", "Other routes", "other routes");
  view.layers.push((painter) => {
    if (!shown.alternatives) return;
    for (const layer of layers[chosen]) if (layer !== chosenLayer()) layer.drawAsAlternative(painter);
  });
  byId("rank-list").onchange = (event) => choose(chosen, event.target.selectedIndex);
}

function showRoutes() {
  if (withFlow) view.layers.push((painter) => routes[chosen] === withFlow && flowLayer.draw(painter));
  if (queryCount > 1) {
    showBatch();
  } else {
    showOutcome(routes[0].ok ? "Route found" : "No route", routes[0].ok);
  }
  if (solvedCount > 0) view.addToLegend("route", "route", "line");
  if (rankings.flat().some((route) => route.pivots.length > 0))
    view.addToLegend("turn on the spot", "ink", "turn");
  if (queryCount > 1 && solvedCount < queryCount) view.addToLegend("ends with no route", "alarm", "dot");
  view.addButton("Route", "Zoom to the route", () => view.fit(chosenLayer().bounds));
  if (routes.some((route) => route.alternatives.length > 0)) showAlternatives();
  flowLayer?.addControlsTo(view);
  view.layers.push((painter) => {
    chosenLayer().draw(painter);
    if (plots.cursor !== null) chosenLayer().drawVehicle(painter, plots.cursor);
  });
  view.onTap = pickRouteAt;
  view.onHover = (place) => {
    const nearest = place && chosenLayer().nearest(place);
    plots.setCursor(nearest && nearest.gap * view.scale <= PICK_REACH ? nearest.index : null);
  };
  choose(0);
}

showFacts(byId("run-facts"), "Run", pageData.facts);
if (routes.length > 0) showRoutes();

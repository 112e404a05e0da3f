// The page of `wayfield survey`.

const { site, sorties, failure, surveyOnly, spacing } = pageData;
const ground = new GroundLayer(pageData.ground);
const view = new MapView(byId("map"), ground);
const siteLayer = new SiteLayer(site);
const photoLayer = pageData.photos && (await PhotoLayer.load(pageData.photos));
const layers = sorties.map((sortie, i) => new SortieLayer(sortie, `sortie-${i % pageData.sortieColours}`));
const ceiling = { name: "ceiling", value: pageData.ceiling, colour: "alarm" };
const plots = new RoutePlots(view, "km", {
  altitude: { name: "Flight and ground", unit: "m", decimals: 1, floor: "terrain" },
  height: { name: "Height above ground", unit: "m", decimals: 1, levels: [ceiling] },
});
const shown = { route: true, waypoints: true };
let chosen = null; // A sortie's index, or null for all.
let samples = [];

/** One sortie after the other. */
function samplesOf(flown) {
  const all = [];
  for (const { profile } of flown) {
    const before = all.at(-1)?.distance ?? 0;
    for (const [position, heading, distance, time, altitude, height] of profile)
      all.push({ position, heading, distance: before + distance / 1000, time, altitude, height });
  }
  return all;
}

function choose(index) {
  chosen = index;
  samples = samplesOf(index === null ? sorties : [sorties[index]]);
  const [distance, altitude, height] = ["distance", "altitude", "height"].map((name) =>
    samples.map((sample) => sample[name]),
  );
  plots.show({ distance, altitude, height, terrain: altitude.map((value, i) => value - height[i]) });
  showFacts(byId("sortie-facts"), `Sortie ${index + 1}`, index === null ? [] : sorties[index].facts);
}

function showSortieList() {
  const options = sorties.map(({ digest }, i) =>
    element("option", { style: `color: var(--${layers[i].colour})` }, `${i + 1}: ${digest}`),
  );
  const list = byId("sortie-list");
  list.append(element("option", { selected: true }, `All ${sorties.length}`), ...options);
  list.size = Math.min(sorties.length + 1, 6);
  list.onchange = () => choose(list.selectedIndex > 0 ? list.selectedIndex - 1 : null);
  byId("sorties").hidden = false;
}

function drawWaypoints(painter, inFocus, isRoomy) {
  const MOST_NUMBERS = 30;
  const inView = inFocus.flatMap((layer) => layer.waypointsIn(view));
  const [claimDot, claimNumber] = [makeClaims(view, 4), makeClaims(view, 40)];
  for (const { position, number, colour } of inView) {
    if (!claimDot(position)) continue;
    if (isRoomy) painter.dot(position, 1.8, colour);
    else painter.specks([position], 2.5, colour);
    if (inView.length <= MOST_NUMBERS && claimNumber(position))
      painter.label(position, String(number), colour, -14);
  }
}

function drawRoute(painter) {
  const ROOMY = 13; // pixels between lines, from which there is room for every mark
  const weight = clamp((spacing * view.scale) / ROOMY, 0.04, 1);
  const inFocus = chosen === null ? layers : [layers[chosen]];
  if (chosen !== null) for (const layer of layers) layer.draw(painter, weight, 0.18);
  for (const layer of inFocus) layer.draw(painter, weight, 1);
  const claim = makeClaims(view, weight < 1 ? 40 : ROOMY);
  for (const layer of inFocus) layer.drawDirections(painter, claim);
  if (shown.waypoints && weight > 0.25) drawWaypoints(painter, inFocus, weight === 1);
  if (inFocus.length === 1 || site.home) inFocus[0].drawEnds(painter, site.home);
}

function drawAircraft(painter) {
  const { position, heading, distance, time } = samples[plots.cursor];
  painter.arrow(position, heading, "ink");
  painter.dot(position, 4, "ink");
  const clock = `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;
  painter.label(position, `${fixed(distance, 2)} km · ${clock}`, "ink", Math.sin(heading) > 0 ? -20 : 20);
}

function hover(place) {
  if (photoLayer?.pointAt(place)) view.redraw();
  const gap = (index) => gapBetween(samples[index].position, place) * view.scale;
  const nearest = place && samples.reduce((best, _, index) => (gap(index) < gap(best) ? index : best), 0);
  plots.setCursor(place && shown.route && gap(nearest) <= PICK_REACH ? nearest : null);
}

function showRoute() {
  view.addToLegend("line, camera on", "route", "line");
  view.addToLegend("turn", "route", "line").classList.add("thin");
  if (layers.some((layer) => layer.hasTransit)) view.addToLegend("transit", "route", "dashes");
  view.addToLegend("waypoint", "route", "dot").classList.add("thin");
  if (sorties.some((sortie) => sortie.unsafeReturns.length > 0))
    view.addToLegend("no straight way home", "unsure", "cell");
  view.addToggle(shown, "route", "Route", "route");
  view.addToggle(shown, "waypoints", "Waypoints", "mission's waypoints");
  if (sorties.length > 1) showSortieList();
  view.onHover = hover;
  choose(null);
}

view.layers.push((painter) => {
  siteLayer.drawGround(painter);
  photoLayer?.draw(painter);
  siteLayer.drawLimits(painter);
  if (shown.route && layers.length > 0) drawRoute(painter);
  siteLayer.drawHome(painter);
  photoLayer?.drawPointed(painter);
  if (plots.cursor !== null) drawAircraft(painter);
});
siteLayer.addControlsTo(view);
if (sorties.length > 0) showRoute();
photoLayer?.addControlsTo(view);
if (photoLayer) ground.remarkAt = (place) => photoLayer.remarkAt(place);

const missions = sorties.length > 1 ? `${sorties.length} sorties` : "Mission planned";
showOutcome(failure ? "No mission" : surveyOnly ? `${missions}, survey-only` : missions, !failure);
byId("outcome").classList.toggle("partial", surveyOnly);
showReason(failure);
Object.assign(byId("heights"), { textContent: pageData.heights, hidden: Boolean(failure) });
showFacts(byId("results"), "Survey", pageData.facts);
showFacts(byId("photo-facts"), "Pictures", pageData.photoFacts);
showFacts(byId("overlap-facts"), `${pageData.photos?.noun}s of a point`, pageData.photos?.facts ?? []);

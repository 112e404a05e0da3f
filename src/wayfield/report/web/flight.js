// The page of `wayfield simulate`, for a fixed wing.

const { scene, campaign } = pageData;
const replay = new FlightReplay(pageData.replay);
const view = new MapView(byId("map"), new GroundLayer(pageData.ground));
const site = new SiteLayer(pageData.site);
const layer = new FlightLayer(scene, replay, site);

/** The options of a plot, or null if there is nothing to keep away from. */
function separationPlot(name, obstacles, margin) {
  const levels = [{ name: `${margin} m margin`, value: margin, colour: "alarm" }];
  return obstacles.length > 0 ? { name, unit: "m", decimals: 1, levels } : null;
}
const toBuildings = separationPlot("To buildings", scene.buildings, scene.clearance);
const toMovers = separationPlot("To movers", scene.movers, scene.separation);

/** Far distances are cut off, so that the margin can be told from zero. */
const near = (plot) => plot && { ...plot, ceiling: plot.levels[0].value + 2 * scene.turnRadius };

const quantities = [
  [replay.toBuildings, near(toBuildings)],
  [replay.toMovers, near(toMovers)],
  [replay.cost.map((cost) => (cost === null ? null : Math.log10(1 + cost))), { name: "log₁₀(1 + cost)", unit: "" }],
  [replay.cycleTime, { name: "Cycle time", unit: "ms" }],
].filter(([, options]) => options);

function windText([x, y]) {
  const speed = fixed(Math.hypot(x, y), 1);
  const bearing = (Math.round((Math.atan2(-x, -y) * 180) / Math.PI) + 360) % 360;
  return speed === "0.0" ? "still" : `${speed} m/s from ${bearing}°`;
}

function showReplay() {
  const winds = ["wind", "believed-wind"].map((id) => element("span", { id }));
  byId("status").append(element("span", { id: "winds" }, ...winds));
  const player = makeReplay(view, {
    times: replay.time,
    quantities,
    reach: 5 * scene.turnRadius,
    placeAt: (frame) => replay.position[frame],
    onFrame: (frame) => {
      showState(replay.states.at(frame));
      byId("wind").textContent = `Wind ${windText(replay.wind[frame])}`;
      byId("believed-wind").textContent = `estimated ${windText(replay.believedWind[frame])}`;
    },
  });
  const spans = replay.states.spansOver(replay.time);
  // Escapes are short, so they go on top.
  for (const name of ["Revisiting", "Holding", "Escaping"])
    for (const span of spans) if (span.name === name) player.mark(span);
  view.layers.push((painter) => layer.draw(painter, player.frame));
  // The end shows what was seen and missed, and Play starts over from there.
  player.show(Infinity);
}

showOutcome(pageData.outcome, pageData.succeeded);
showReason(pageData.reason);
showFacts(byId("scores"), campaign ? "The run shown" : "Scores", pageData.scores);
if (campaign) showCampaign(campaign, "covered", [toBuildings, toMovers, { name: "Time", unit: "s", decimals: 0 }]);

site.addControlsTo(view);
layer.addToLegendOf(view);
if (replay.time.length > 0) showReplay();
else byId("player").hidden = true;

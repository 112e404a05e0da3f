// The page of `wayfield simulate`.

const { scene, campaign } = pageData;
const replay = new Replay(pageData.replay);
const view = new MapView(byId("map"), await GridLayer.load(pageData.map));
const layer = new DriveLayer(scene, replay);
const required = { name: "required", value: scene.requiredClearance, colour: "alarm" };

const addNote = (card, text) => card.append(element("p", { className: "note" }, text));

const quantities = [
  [replay.speed, { name: "Speed", unit: "m/s" }],
  [replay.clearance, { name: "Clearance", unit: "m", levels: [required] }],
  [replay.lateralError, { name: "Lateral error", unit: "m", decimals: 3 }],
  [replay.cycleTime, { name: "Cycle time", unit: "ms" }],
];

function showReplay() {
  const reach = 12 * Math.max(scene.footprint.inscribedRadius, 0.2); // m
  const plots = makeTimePlots(replay.time, quantities, (frame) => player.show(frame));
  const follow = makeFollower(view, reach, () => replay.position[player.frame]);
  const player = new Player(replay.time, (frame) => {
    for (const plot of plots) plot.setCursor(frame);
    showState(replay.stateAt(frame));
    byId("goals").textContent = `Goals: ${replay.goalsReached[frame]} of ${scene.goals.length}`;
    follow();
    view.redraw();
  });
  for (const span of replay.stateSpans) if (span.name === "Waiting") player.mark(span);
  view.layers.push((painter) => layer.drawFrame(painter, player.frame));
  // What went wrong is what the reader came for.
  player.show(pageData.succeeded ? 0 : Infinity);
}

function showCampaign({ runs, successes, facts, failures, clearances, times }) {
  showOutcome(`${successes} of ${runs} arrived`, successes === runs);
  showFacts(byId("campaign"), "All runs", facts);
  addNote(byId("campaign"), "Each spread is the least, the median and the most.");
  showFacts(byId("failures"), "Failures", failures);
  addNote(byId("failures"), "To replay one, run the scenario again with its --seed and no --runs.");
  byId("spreads").hidden = false;
  for (const [percentiles, options] of [
    [clearances, { name: "Clearance", unit: "m", levels: [required] }],
    [times, { name: "Time", unit: "s", decimals: 1 }],
  ]) {
    const plot = new Plot(byId("spreads"), { xUnit: "%", ...options });
    plot.show([...percentiles.keys()], percentiles);
    plot.onHover = (index) => plot.setCursor(index);
  }
}

showOutcome(pageData.outcome, pageData.succeeded);
Object.assign(byId("reason"), { textContent: pageData.reason, hidden: !pageData.reason });
showFacts(byId("scores"), campaign ? "The run shown" : "Scores", pageData.scores);
showFacts(byId("energy"), "Energy", pageData.energy);
addNote(byId("energy"), pageData.energyMethod);
showFacts(byId("run-facts"), "Run", pageData.facts);
showFacts(byId("settings"), "Settings", pageData.settings);
if (campaign) showCampaign(campaign);

// On an empty plane nothing ends where the grid does.
if (scene.isPlane) byId("map").style.setProperty("--off-map", "var(--free)");
layer.addToLegendOf(view);
view.layers.push((painter) => layer.drawWorld(painter));
if (replay.time.length > 0) showReplay();
else byId("player").hidden = true;

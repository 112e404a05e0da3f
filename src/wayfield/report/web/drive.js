// The page of `wayfield simulate`.

const { scene, campaign } = pageData;
const replay = new Replay(pageData.replay);
const view = new MapView(byId("map"), await GridLayer.load(pageData.map));
const layer = new DriveLayer(scene, replay);
const required = { name: "required", value: scene.requiredClearance, colour: "alarm" };

const quantities = [
  [replay.speed, { name: "Speed", unit: "m/s" }],
  [replay.clearance, { name: "Clearance", unit: "m", levels: [required] }],
  [replay.lateralError, { name: "Lateral error", unit: "m", decimals: 3 }],
  [replay.cycleTime, { name: "Cycle time", unit: "ms" }],
];

function showReplay() {
  byId("status").append(element("span", { id: "goals" }));
  const player = makeReplay(view, {
    times: replay.time,
    quantities,
    reach: 12 * Math.max(scene.footprint.inscribedRadius, 0.2),
    placeAt: (frame) => replay.position[frame],
    onFrame: (frame) => {
      showState(replay.states.at(frame));
      byId("goals").textContent = `Goals: ${replay.goalsReached[frame]} of ${scene.goals.length}`;
    },
  });
  for (const span of replay.states.spansOver(replay.time)) if (span.name === "Waiting") player.mark(span);
  view.layers.push((painter) => layer.drawFrame(painter, player.frame));
  // What went wrong is what the reader came for.
  player.show(pageData.succeeded ? 0 : Infinity);
}

showOutcome(pageData.outcome, pageData.succeeded);
showReason(pageData.reason);
showFacts(byId("scores"), campaign ? "The run shown" : "Scores", pageData.scores);
showFacts(byId("energy"), "Energy", pageData.energy);
addNote(byId("energy"), pageData.energyMethod);
showFacts(byId("run-facts"), "Run", pageData.facts);
if (campaign) {
  showCampaign(campaign, "arrived", [
    { name: "Clearance", unit: "m", levels: [required] },
    { name: "Time", unit: "s", decimals: 1 },
  ]);
}

// On an empty plane nothing ends where the grid does.
if (scene.isPlane) byId("map").style.setProperty("--off-map", "var(--free)");
layer.addToLegendOf(view);
view.layers.push((painter) => layer.drawWorld(painter));
if (replay.time.length > 0) showReplay();
else byId("player").hidden = true;

// The page of `wayfield map` and `wayfield localize`.

const { track, frames, failure } = pageData;
const times = frames.map((frame) => frame.time);
const view = new MapView(byId("map"), await GridLayer.load(pageData.map, ["free", "unknown", "occupied"]));
const layer = new TrackLayer(track);

const degrees = (radians) => (radians * 180) / Math.PI;

/** Degrees, to the left. It counts whole turns, which odometry gathers on a long run. */
function headingDrifts() {
  let drift = 0;
  return frames.map(({ pose, odometry }) => {
    if (!odometry) return null;
    const change = odometry[1] - pose[1] - drift;
    drift += Math.atan2(Math.sin(change), Math.cos(change));
    return degrees(drift);
  });
}

/** The particles' standard deviation about their mean, in metres. */
function spreadOf({ particles }) {
  if (!particles) return null;
  const points = TrackLayer.pointsOf(particles);
  const meanOf = (valueOf) => points.reduce((sum, point) => sum + valueOf(point), 0) / points.length;
  const centre = [meanOf(([x]) => x), meanOf(([, y]) => y)];
  return Math.sqrt(meanOf((point) => gapBetween(point, centre) ** 2));
}

// These two list [values, options] for each plot.

function locationPlots() {
  return [
    [frames.map(({ fit }) => 100 * fit), { name: "Fit", unit: "%", decimals: 0 }],
    [frames.map(({ spread }) => spread), { name: "Spread", unit: "m" }],
    [frames.map(({ particleCount }) => particleCount ?? 0), { name: "Particles", unit: "", decimals: 0 }],
  ];
}

function mappingPlots() {
  const gaps = frames.map(({ pose, odometry }) => (odometry ? gapBetween(pose[0], odometry[0]) : null));
  return [
    [gaps, { name: "Odometry's drift", unit: "m", nullText: "–" }],
    [headingDrifts(), { name: "Its drift in heading", unit: "°", nullText: "–", decimals: 1 }],
    [frames.map(spreadOf), { name: "Particles' spread", unit: "m", nullText: "–", decimals: 3 }],
  ].filter(([values]) => values.some((value) => value !== null));
}

function showStatus({ scan, pose: [position, heading], certainty, places }) {
  const place = `${view.textOf(position, ", ")} m, heading ${fixed(degrees(heading), 0)}°`;
  const others = places > 1 ? `, one of ${places} possible places` : "";
  const reason = `${certainty > 0 ? "Best guess:" : "At"} ${place}${others}`;
  showState({ ...TrackLayer.CERTAINTIES[certainty], reason });
  byId("scan").textContent = `Scan ${scan}`;
}

function addToggle(part, text, meaning) {
  if (track[part].length > 0) view.addToggle(layer.shown, part, text, meaning);
}

function showReplay() {
  byId("status").append(element("span", { id: "scan" }));
  const player = makeReplay(view, {
    times,
    quantities: "certainty" in frames[0] ? locationPlots() : mappingPlots(),
    reach: 8,
    placeAt: (frame) => frames[frame].pose[0],
    onFrame: (frame) => showStatus(frames[frame]),
  });
  for (const mark of pageData.marks) player.mark({ ...TrackLayer.CERTAINTIES[mark.certainty], ...mark });
  view.layers.push((painter) => layer.drawFrame(painter, frames[player.frame]));
  player.show(failure ? Infinity : 0);
}

showOutcome(pageData.outcome, !failure);
showReason(failure);
showFacts(byId("results"), "Results", pageData.results);
showFacts(byId("stretches"), "Not found", pageData.stretches);
showFacts(byId("recording"), "Recording", pageData.recording);

layer.addToLegendOf(view, frames);
view.layers.push((painter) => layer.drawTrack(painter));
addToggle("odometry", "Odometry", "raw odometry");
addToggle("loops", "Loops", "loop closures");
showReplay();

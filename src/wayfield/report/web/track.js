// The page of `wayfield map` and `wayfield localize`.

const { track, frames, failure, warnings } = pageData;
const times = frames.map((frame) => frame.time);
const view = await MapView.create(byId("map"), pageData.map);
const layer = new TrackLayer(track);

const odometryGap = ({ pose, odometry }) => odometry && gapBetween(pose[0], odometry[0]);

function odometryTurn({ pose, odometry }) {
  const turn = odometry && odometry[1] - pose[1];
  return odometry && (Math.abs(Math.atan2(Math.sin(turn), Math.cos(turn))) * 180) / Math.PI;
}

const LOCATION_PLOTS = [
  [({ fit }) => 100 * fit, { name: "Fit", unit: "%", decimals: 0 }],
  [({ spread }) => spread, { name: "Spread", unit: "m" }],
  [({ particleCount }) => particleCount ?? 0, { name: "Particles", unit: "", decimals: 0 }],
];
const ODOMETRY_PLOTS = [
  [odometryGap, { name: "Odometry's drift", unit: "m" }],
  [odometryTurn, { name: "Odometry's drift in heading", unit: "°", decimals: 1 }],
];

function plotsToShow() {
  if ("certainty" in frames[0]) return LOCATION_PLOTS;
  return track.odometry.length > 0 ? ODOMETRY_PLOTS : [];
}

function makePlots(onPick) {
  return plotsToShow().map(([valueOf, options]) => {
    const plot = Object.assign(new Plot(byId("plots"), { xUnit: "s", nullText: "–", ...options }), { onPick });
    plot.show(
      times,
      frames.map((frame) => valueOf(frame) ?? null),
    );
    return plot;
  });
}

function showStatus({ scan, pose: [position, heading], certainty, places }) {
  const place = `${view.textOf(position, ", ")} m, heading ${fixed((heading * 180) / Math.PI, 0)}°`;
  const others = places > 1 ? `, one of ${places} possible places` : "";
  const reason = `${certainty > 0 ? "Best guess:" : "At"} ${place}${others}`;
  showState({ ...TrackLayer.CERTAINTIES[certainty], reason });
  byId("scan").textContent = `Scan ${scan}`;
}

function addOdometryButton() {
  const button = view.addButton("Odometry", "Show or hide the raw odometry", () => {
    button.ariaPressed = layer.showsOdometry = !layer.showsOdometry;
    view.redraw();
  });
  Object.assign(button, { id: "odometry", ariaPressed: true });
}

function showReplay() {
  const REACH = 8; // m
  const plots = makePlots((frame) => player.show(frame));
  byId("plots").hidden = plots.length === 0;
  const follow = makeFollower(view, REACH, () => frames[player.frame].pose[0]);
  const player = new Player(times, (frame) => {
    for (const plot of plots) plot.setCursor(frame);
    showStatus(frames[frame]);
    follow();
    view.redraw();
  });
  for (const mark of pageData.marks) player.mark({ ...TrackLayer.CERTAINTIES[mark.certainty], ...mark });
  view.layers.push((painter) => layer.drawFrame(painter, frames[player.frame]));
  player.show(failure ? Infinity : 0);
}

showOutcome(pageData.outcome, !failure);
Object.assign(byId("reason"), { textContent: failure, hidden: !failure });
byId("warnings").append(...warnings.map((warning) => element("p", {}, warning)));
byId("warnings").hidden = warnings.length === 0;
showFacts(byId("results"), "Results", pageData.results);
showFacts(byId("stretches"), "Not found", pageData.stretches);
showFacts(byId("recording"), "Recording", pageData.recording);
showFacts(byId("settings"), "Settings", pageData.settings);

layer.addToLegendOf(view, frames);
view.layers.push((painter) => layer.drawTrack(painter));
if (track.odometry.length > 0) addOdometryButton();
showReplay();

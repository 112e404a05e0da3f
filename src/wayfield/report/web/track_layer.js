/** A recorded robot's way, and one frame of it, on a MapView. */
class TrackLayer {
  /** In the order of Certainty. */
  static CERTAINTIES = [
    { name: "Found", colour: "start" },
    { name: "Unsure", colour: "unsure" },
    { name: "Lost", colour: "alarm" },
  ];
  /** The parts that a reader may hide. */
  shown = { odometry: true, loops: true };
  #track;

  constructor(track) {
    this.#track = track;
  }

  addToLegendOf(view, frames) {
    const { trajectory, unsure, lost, odometry, loops } = this.#track;
    if (trajectory.length > 0) view.addToLegend("trajectory", "route", "line");
    if (unsure.length > 0) view.addToLegend("unsure", "unsure", "cell");
    if (lost.length > 0) view.addToLegend("lost", "alarm", "cell");
    if (odometry.length > 0) view.addToLegend("raw odometry", "odometry", "line");
    if (loops.length > 0) view.addToLegend("loop closure", "loop", "line");
    if (frames.some((frame) => frame.particles)) view.addToLegend("particles", "particle", "dot");
    if (frames.some((frame) => frame.hits)) view.addToLegend("scan", "scan", "dot");
  }

  drawTrack(painter) {
    const { trajectory, unsure, lost, odometry, loops } = this.#track;
    if (this.shown.odometry) painter.line(odometry, "odometry", 1.25, 0.6);
    for (const loop of this.shown.loops ? loops : []) {
      painter.line(loop, "loop", 1, 0.6);
      painter.specks(loop, 4, "loop");
    }
    for (const line of trajectory) painter.line(line, "route", 2);
    painter.specks(unsure, 4, "unsure");
    painter.specks(lost, 4, "alarm");
  }

  drawFrame(painter, { pose, odometry, hits, particles, particleHeadings }) {
    if (hits) painter.specks(TrackLayer.pointsOf(hits), 2.5, "scan");
    if (odometry && this.shown.odometry) painter.arrow(...odometry, "odometry");
    painter.arrow(...pose, "ink");
    painter.ring(pose[0], 7, "ink", 2);
    if (!particles) return;
    const positions = TrackLayer.pointsOf(particles);
    const headings = positions.map((_, i) => 2 * Math.PI * (codeAt(particleHeadings, i) / LARGEST_CODE - 0.5));
    painter.whiskers(positions, headings, 9, "particle");
    painter.specks(positions, 3, "particle");
  }

  static pointsOf([corner, unit, letters]) {
    return Array.from({ length: letters.length / 4 }, (_, i) =>
      corner.map((low, axis) => low + unit * codeAt(letters, 2 * i + axis)),
    );
  }
}

/** A simulated world, and one frame of a run in it, on a MapView. */
class DriveLayer {
  static #PREDICTION = 3; // s
  /** Any nearer, the believed pose would only blur the true one. */
  static #BELIEF_GAP = 0.1; // m
  #scene;
  #replay;

  constructor(scene, replay) {
    this.#scene = scene;
    this.#replay = replay;
  }

  addToLegendOf(view) {
    const { unmapped, absent, loops, requiredClearance } = this.#scene;
    if (unmapped.length > 0) view.addToLegend("on no map", "unmapped", "cell");
    if (absent.length > 0) view.addToLegend("on the map, but not there", "absent", "cell");
    view.addToLegend("route", "route", "line");
    view.addToLegend("trail", "ink", "line");
    view.addToLegend("chosen arc", "arc", "line");
    if (requiredClearance > 0) view.addToLegend("required clearance", "margin", "dot");
    const { every } = this.#replay.scans;
    view.addToLegend(every > 1 ? `scan (of 1 frame in ${every})` : "scan", "scan", "dot");
    if (loops.length > 0) view.addToLegend("mover", "mover", "dot");
    if (this.#replay.movers.entries.some((both) => both?.[1].length > 0))
      view.addToLegend(`tracked, with its next ${DriveLayer.#PREDICTION} s`, "alarm", "ring");
  }

  drawWorld(painter) {
    const { unmapped, absent, loops } = this.#scene;
    for (const corners of absent) painter.polygon(corners, "absent", 1);
    for (const corners of unmapped) painter.polygon(corners, "unmapped", 1);
    for (const loop of loops) painter.dashes([...loop, loop[0]], "mover", 1, 0.5);
  }

  drawFrame(painter, frame) {
    const { position, route, routes, arcs } = this.#replay;
    const { hits, outline } = this.#replay.scanAt(frame, this.#scene.lidarRange);
    painter.polygon(outline, "scan", 0, 0.06);
    painter.line(position.slice(frame), "ink", 1, 0.18);
    painter.line(routes[route[frame]] ?? [], "route", 3, 0.7);
    painter.line(position.slice(0, frame + 1), "ink", 1.5);
    this.#drawGoals(painter, frame);
    this.#drawMovers(painter, frame);
    painter.specks(hits, 2.5, "scan");
    this.#drawVehicle(painter, frame);
    painter.line(arcs[frame], "arc", 3);
  }

  #drawGoals(painter, frame) {
    const { start, goals } = this.#scene;
    const next = this.#replay.goalsReached[frame];
    painter.waypoint(start, "start");
    goals.forEach((goal, i) => painter.waypoint(goal, i < next ? "faint-ink" : "goal"));
    if (next < goals.length) painter.label(goals[next], `Goal ${next + 1}`, "goal", 20);
  }

  #drawMovers(painter, frame) {
    const { scale } = painter.view;
    const [real, tracked] = this.#replay.moversAt(frame);
    for (const { after, radius } of tracked) {
      const way = [after(0), after(DriveLayer.#PREDICTION)];
      painter.line(way, "alarm", 2 * radius * scale, 0.12);
      painter.dashes(way, "alarm", 1.5);
      painter.ring(way[0], Math.max(radius * scale, 3) + 3, "alarm", 1.5);
    }
    for (const { after, radius } of real) painter.dot(after(0), Math.max(radius * scale, 3), "mover");
  }

  #drawVehicle(painter, frame) {
    const { footprint, requiredClearance } = this.#scene;
    const { position, heading, believedPosition, believedHeading } = this.#replay;
    if (requiredClearance > 0)
      painter.margin(footprint, position[frame], heading[frame], requiredClearance, "route");
    if (gapBetween(position[frame], believedPosition[frame]) > DriveLayer.#BELIEF_GAP) {
      painter.hull(footprint, believedPosition[frame], believedHeading[frame], "goal");
      painter.label(believedPosition[frame], "Where it believes it is", "goal", -26);
    }
    painter.hull(footprint, position[frame], heading[frame], "ink");
  }
}

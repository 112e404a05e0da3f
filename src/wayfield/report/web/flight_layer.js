/** The true sky, and one frame of a flight in it, on a MapView. */
class FlightLayer {
  #scene;
  #replay;
  #site;

  /** `site` is a SiteLayer. */
  constructor(scene, replay, site) {
    [this.#scene, this.#replay, this.#site] = [scene, replay, site];
  }

  addToLegendOf(view) {
    const { buildings, movers, clearance, separation } = this.#scene;
    view.addToLegend("seen", "overlap-3", "cell");
    view.addToLegend("track", "ink", "line");
    view.addToLegend("reference", "unsure", "line");
    view.addToLegend("plan", "route", "line");
    if (buildings.length > 0) {
      view.addToLegend("building", "unmapped", "cell");
      view.addToLegend(`its ${clearance} m margin`, "building-margin", "cell");
    }
    if (this.#replay.outlines.length > 0) view.addToLegend("mapped", "scan", "line");
    if (movers.length === 0) return;
    view.addToLegend("mover", "mover", "dot");
    view.addToLegend(`its ${separation} m margin`, "alarm", "ring");
    view.addToLegend("forecast, with its doubt", "doubt", "dot");
  }

  draw(painter, frame) {
    const replay = this.#replay;
    const { track, shots } = replay.flownAt(frame);
    this.#site.drawGround(painter);
    painter.strips(shots, this.#scene.swath, "overlap-3");
    this.#drawBuildings(painter, frame);
    painter.line(track, "ink", 1, 0.45);
    this.#site.drawLimits(painter, frame === replay.time.length - 1);
    this.#drawMovers(painter, frame);
    painter.line(replay.referenceAt(frame), "unsure", 6);
    painter.line(replay.planAt(frame), "route", 2.5);
    painter.aircraft(replay.position[frame], replay.heading[frame], "ink");
  }

  #drawBuildings(painter, frame) {
    const { buildings, clearance } = this.#scene;
    painter.outlines(buildings, "unmapped", 2 * clearance * painter.view.scale, 0.25);
    for (const corners of buildings) painter.polygon(corners, "unmapped", 1);
    painter.outlines(this.#replay.outlinesAt(frame), "scan", 2.5);
  }

  #drawMovers(painter, frame) {
    const { movers, separation } = this.#scene;
    const { scale } = painter.view;
    for (const { loop } of movers) painter.dashes([...loop, loop[0]], "mover", 1, 0.6);
    for (const nodes of this.#replay.forecastsAt(frame)) {
      for (const [x, y, reach] of nodes) painter.disc([x, y], reach, "goal", 0.13);
      painter.line(nodes, "goal", 1.5);
    }
    for (const mover of movers) {
      const place = FlightLayer.#placeOf(mover, this.#replay.time[frame]);
      painter.ring(place, Math.max((mover.radius + separation) * scale, 4), "alarm", 1.25);
      painter.disc(place, Math.max(mover.radius, 2.5 / scale), "mover", 1);
    }
  }

  /** Worked out here, as every mover's place in every frame would swell the page. */
  static #placeOf({ loop, speed }, time) {
    const next = (i) => loop[(i + 1) % loop.length];
    const sides = loop.map((point, i) => gapBetween(point, next(i)));
    let left = (speed * time) % sides.reduce((sum, side) => sum + side);
    for (const [i, side] of sides.entries()) {
      if (left < side) return partWay(loop[i], next(i), left / side);
      left -= side;
    }
    return loop[0];
  }
}

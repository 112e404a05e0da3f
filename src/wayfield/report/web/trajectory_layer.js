/** One planned flight, or one refusal, on a SpaceView. What the map hides is drawn thinner, over it. */
class TrajectoryLayer {
  static #POSTS = 24;

  #route;
  #map;
  #radius;
  #points;
  #posts = null;

  constructor(route, map, radius) {
    [this.#route, this.#map, this.#radius] = [route, map, radius];
    this.#points = route.samples?.position ?? [];
  }

  /** From the start to the goal. */
  get places() {
    const { waypoints, tightest } = this.#route;
    const between = tightest ? [tightest.position] : this.#points;
    return [...waypoints.slice(0, -1), ...between, waypoints.at(-1)];
  }

  /** The sample that is nearest a pixel, and the pixels from there to the flight or a waypoint. */
  nearest(view, pixel) {
    const pixelsOf = (places) => places.map((place) => view.pixelFromMap(place));
    const { index, gap } = nearestOnLine(pixelsOf(this.#points), pixel);
    const gaps = pixelsOf(this.#route.waypoints).map((waypoint) => gapBetween(waypoint, pixel));
    return { index, gap: Math.min(gap, ...gaps) };
  }

  /** As one of many. */
  drawFaintly(painter, opacity) {
    painter.line(this.#points, "route", 1.25, opacity);
    if (!this.#route.ok) for (const waypoint of this.#route.waypoints) painter.dot(waypoint, 3, "alarm");
  }

  /** `colours` has one for each sample, and `room` is the metres that the hull keeps from everything. */
  draw(painter, colours, room) {
    this.#drawPosts(painter);
    const points = this.#points;
    const seen = points.map((point) => !this.#map.hides(point));
    const stretches = points.flatMap((point, i) => (i > 0 && seen[i] ? [[points[i - 1], point]] : []));
    painter.line(points, "route", 2 * (room + this.#radius) * painter.view.scale, 0.2);
    painter.line(points, "card", 3.5, 0.45);
    painter.colouredLine(points, colours, 1.75);
    painter.lines(stretches, "card", 7);
    const seenColours = colours.map((colour, i) => (seen[i] ? colour : null));
    painter.colouredLine(points, seenColours, 4.5);
    this.#drawWaypoints(painter);
    if (this.#route.tightest) this.#drawTightest(painter, this.#route.tightest);
  }

  /** The vehicle at one sample, with the room that it has there. */
  drawVehicle(painter, index) {
    const { clearance, distance, time } = this.#route.samples;
    const position = this.#points[index];
    painter.line([position, this.#map.groundBelow(position)], "ink", 1);
    painter.disc(position, this.#radius + clearance[index], "route", 0.18);
    painter.ring(position, Math.max(this.#radius * painter.view.scale, 6), "ink", 2);
    painter.label(position, `${fixed(distance[index], 1)} m · ${fixed(time[index], 1)} s`, "ink", -26);
  }

  /** Lines down to the ground, without which a flat picture does not tell height from distance. */
  #drawPosts(painter) {
    const STEPS = 16;
    if (!this.#posts) {
      const { waypoints, samples } = this.#route;
      const stations = Array.from({ length: samples ? TrajectoryLayer.#POSTS : 0 }, (_, i) => {
        const along = (samples.distance.at(-1) * i) / TrajectoryLayer.#POSTS;
        return this.#points[samples.distance.findIndex((distance) => distance >= along)];
      });
      this.#posts = [...waypoints, ...stations].map((top) => {
        const drop = top[2] - this.#map.groundBelow(top)[2];
        return Array.from({ length: STEPS + 1 }, (_, i) => [top[0], top[1], top[2] - (drop * i) / STEPS]);
      });
    }
    const inSight = (place) => !this.#map.hides(place);
    const parts = this.#posts.flatMap((post) => post.slice(1).map((place, i) => [post[i], place]));
    const seen = parts.filter((ends) => ends.every(inSight));
    painter.lines(seen, "ink", 1, 0.3);
    painter.specks(this.#posts.map((post) => post.at(-1)).filter(inSight), 2.5, "ink");
  }

  #drawWaypoints(painter) {
    const { waypoints } = this.#route;
    waypoints.forEach((position, i) => {
      const { name, colour } = waypointStyle(i, waypoints.length);
      painter.disc(position, this.#radius, colour, 0.35);
      painter.waypoint(position, colour);
      painter.label(position, name, colour, 22);
    });
  }

  /** It may lie beside a single wall, so it has no width. */
  #drawTightest(painter, { position, clearance }) {
    const ring = Math.max((this.#radius + clearance) * painter.view.scale, 10);
    const room = clearance < 0 ? "the hull does not fit" : `${fixed(clearance, 3)} m of clearance`;
    painter.ring(position, ring, "alarm");
    painter.label(position, `Tightest place: ${room}`, "alarm", -ring - 14);
  }
}

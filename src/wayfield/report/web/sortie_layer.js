/** One sortie's route on a MapView, from what sorties_data() wrote. */
class SortieLayer {
  #sortie;
  #turns;
  #transits;

  constructor(sortie, colour) {
    this.#sortie = sortie;
    this.colour = colour;
    this.#turns = sortie.links.slice(1, -1);
    this.#transits = [sortie.links[0], sortie.links.at(-1)].filter((link) => link?.length > 1);
  }

  get hasTransit() {
    return this.#transits.length > 0;
  }

  /** `weight` is under 1 where lines lie so close on the screen that they would hide the ground. */
  draw(painter, weight, opacity) {
    const { lines, unsafeReturns } = this.#sortie;
    painter.lines(unsafeReturns, "unsure", 8 * Math.max(weight, 0.4), 0.55 * opacity);
    painter.lines(this.#turns, this.colour, Math.min(weight, 1), 0.75 * opacity);
    for (const transit of this.#transits) painter.dashes(transit, this.colour, 1.5, opacity);
    painter.lines(lines, this.colour, 2.4 * weight, opacity);
  }

  /** `claim` says whether a place still has room for a mark. */
  drawDirections(painter, claim) {
    const stretches = [...this.#sortie.lines, ...this.#transits.flatMap(SortieLayer.#stretchesOf)];
    for (const [from, to] of stretches) {
      const pixels = gapBetween(from, to) * painter.view.scale;
      const count = pixels < 16 ? 0 : clamp(Math.round(pixels / 240), 1, 200);
      for (let i = 0; i < count; ++i) {
        const place = partWay(from, to, (i + 0.5) / count);
        if (claim(place)) painter.chevron(place, Math.atan2(to[1] - from[1], to[0] - from[0]), this.colour);
      }
    }
  }

  waypointsIn(view) {
    return this.#sortie.waypoints
      .filter(([position]) => view.sees(position))
      .map(([position, number]) => ({ position, number, colour: this.colour }));
  }

  drawEnds(painter, home) {
    const { links, touchdown } = this.#sortie;
    const mark = (place, name, colour) => {
      painter.waypoint(place, colour);
      painter.label(place, name, colour, colour === "start" ? 20 : -20);
    };
    if (!home && links.length > 0) mark(links[0][0], "Start", "start");
    if (touchdown) mark(touchdown, "Landing", "goal");
    else if (!home && links.length > 0) mark(links.at(-1).at(-1), "End", "goal");
  }

  static #stretchesOf(line) {
    return line.slice(1).map((to, i) => [line[i], to]);
  }
}

/** A function that grants each square of `side` pixels in view to the first place that asks for it. */
function makeClaims(view, side) {
  const taken = new Set();
  return (place) => {
    if (!view.sees(place)) return false;
    // Squares are fixed to the ground, so that marks do not flicker as the map is dragged.
    const square = place.map((value) => Math.floor((value * view.scale) / side)).join();
    return !taken.has(square) && Boolean(taken.add(square));
  };
}

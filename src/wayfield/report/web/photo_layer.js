/** Footprints, and how many hold each point, from what overlap_data() wrote. */
class PhotoLayer {
  static #MOST_OUTLINES = 3000; // More would be slow, and a blur.
  #photos;
  #image;
  #rows;
  #shown;
  #pointed = null;
  #crowded;

  static async load(photos) {
    return new PhotoLayer(photos, await loadImage(photos.image));
  }

  constructor(photos, image) {
    this.#photos = photos;
    this.#image = image;
    this.#rows = photos.rows.map(([first, last, count, heading, width, length]) => {
      const reach = Math.hypot(width, length) / 2;
      const step = first.map((value, axis) => (last[axis] - value) / Math.max(count - 1, 1));
      const along = [Math.cos(heading), Math.sin(heading)];
      const middle = partWay(first, last, 0.5);
      const wholeReach = gapBetween(first, middle) + reach;
      return { first, step, count, along, width, length, reach, middle, wholeReach };
    });
    this.#shown = { overlap: true, footprints: true };
  }

  addControlsTo(view) {
    const { noun, shadeFloors } = this.#photos;
    view.addToggle(this.#shown, "overlap", "Overlap", `${noun}s of each point`);
    view.addToggle(this.#shown, "footprints", "Footprints", `outline of each ${noun}`);
    const scale = view.addToLegend(`${noun}s of a point:`);
    shadeFloors.forEach((least, i) => {
      const most = shadeFloors[i + 1] - 1;
      const text = most === least ? `${least}` : most ? `${least}–${most}` : `${least}+`;
      scale.append(view.addToLegend(text, `overlap-${i}`, "cell"));
    });
    this.#crowded = view.addBadge("Zoom in for footprints");
    this.#crowded.id = "crowded";
  }

  remarkAt(place) {
    const { length } = this.#holding(place);
    return `${length} ${this.#photos.noun}${length === 1 ? "" : "s"}`;
  }

  /** Picks out the footprint that is most nearly centred on a place, or none. Returns whether that changed. */
  pointAt(place) {
    const gap = ({ centre }) => gapBetween(centre, place);
    const holding = place && this.#shown.footprints ? this.#holding(place) : [];
    const before = String(this.#pointed?.centre);
    this.#pointed = holding.reduce((a, b) => (gap(b) < gap(a) ? b : a), holding[0]);
    return String(this.#pointed?.centre) !== before;
  }

  draw(painter) {
    if (this.#shown.overlap) painter.tint(this.#image, this.#photos.frame);
    const inView = this.#shown.footprints ? this.#inView(painter.view) : [];
    this.#crowded.hidden = inView !== null;
    // One by one, as a single stroke of many that overlap is far slower.
    for (const footprint of inView ?? []) painter.outlines([PhotoLayer.#cornersOf(footprint)], "ink", 1, 0.07);
  }

  drawPointed(painter) {
    if (!this.#pointed) return;
    painter.outlines([PhotoLayer.#cornersOf(this.#pointed)], "ink", 1.5);
    painter.dot(this.#pointed.centre, 2.5, "ink");
  }

  /** Null if they are too many. */
  #inView(view) {
    const found = [];
    for (const footprint of this.#near((centre, reach) => view.sees(centre, reach))) {
      if (found.push(footprint) > PhotoLayer.#MOST_OUTLINES) return null;
    }
    return found;
  }

  #holding([x, y]) {
    const isNear = (centre, reach) => Math.abs(centre[0] - x) <= reach && Math.abs(centre[1] - y) <= reach;
    return [...this.#near(isNear)].filter(({ centre, row: { along, width, length } }) => {
      const [dx, dy] = [x - centre[0], y - centre[1]];
      return (
        Math.abs(dx * along[0] + dy * along[1]) <= length / 2 &&
        Math.abs(dy * along[0] - dx * along[1]) <= width / 2
      );
    });
  }

  *#near(isNear) {
    for (const row of this.#rows) {
      if (!isNear(row.middle, row.wholeReach)) continue;
      for (let i = 0; i < row.count; ++i) {
        const centre = [row.first[0] + i * row.step[0], row.first[1] + i * row.step[1]];
        if (isNear(centre, row.reach)) yield { centre, row };
      }
    }
  }

  static #cornersOf({ centre: [x, y], row: { along, width, length } }) {
    const corner = (ahead, left) => [
      x + (ahead * length * along[0] - left * width * along[1]) / 2,
      y + (ahead * length * along[1] + left * width * along[0]) / 2,
    ];
    return [corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)];
  }
}

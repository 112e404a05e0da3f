/** One quantity against another that never falls, such as distance or time, with a cursor on one sample. */
class Plot {
  static #MARGIN = { left: 42, right: 12, top: 6, bottom: 20 };
  /** Given the index of the sample under the pointer, or null. */
  onHover = (index) => this.setCursor(index);
  /** Given the index of the sample that is clicked or dragged over. */
  onPick = () => {};

  #options;
  #surface;
  #value = element("output");
  #xs = [];
  #ys = [];
  #floor = [];
  #seconds = [];
  #range = [0, 1];
  #cursor = null;

  /**
   * `levels` are horizontal lines, each {name, value, colour}. A null is read out as `nullText`. Values above
   * `ceiling` leave the plot, but are read out. `second` is the {name, colour} of another curve.
   */
  constructor(parent, options) {
    this.#options = { levels: [], decimals: 2, nullText: "∞", ceiling: Infinity, fromZero: true, ...options };
    const { name, levels, second } = this.#options;
    const area = element("div", { className: "plot-area" });
    const keys = [...levels, ...(second ? [second] : [])].map((level) =>
      element("span", { className: "level", style: `color: var(--${level.colour})` }, level.name),
    );
    const caption = element("figcaption", {}, element("b", {}, name), ...keys, this.#value);
    parent.append(element("figure", { className: "plot card" }, caption, area));
    this.#surface = new Surface(area, `Plot of ${name}`, (context) => this.#draw(context));

    for (const type of ["pointerdown", "pointermove"]) {
      area.addEventListener(type, (event) => {
        const index = this.#sampleAt(this.#surface.pixelOf(event)[0]);
        this.onHover(index);
        if (event.buttons === 1) this.onPick(index);
      });
    }
    // A finger hides the plot, so what it chose stays once it is lifted.
    area.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.onHover(null));
  }

  /** A null among `ys` leaves a gap. `floor` has a height for each x too, and is filled below. */
  show(xs, ys, floor = [], seconds = []) {
    [this.#xs, this.#ys, this.#floor, this.#seconds] = [xs, ys, floor, seconds];
    const { levels, ceiling, fromZero } = this.#options;
    const all = [...ys, ...floor, ...seconds, ...levels.map((level) => level.value)];
    const values = all.filter((value) => value !== null);
    const first = fromZero ? 0 : (values[0] ?? 0);
    const low = values.reduce((a, b) => Math.min(a, b), first);
    const high = values.reduce((a, b) => Math.max(a, Math.min(b, ceiling)), first);
    const pad = 0.06 * (high - low);
    const level = low === 0 && fromZero ? [0, 1] : [low - 1, low + 1];
    this.#range = high > low ? [low === 0 ? 0 : low - pad, Math.min(high + pad, ceiling)] : level;
    this.setCursor(null);
  }

  setCursor(index) {
    this.#cursor = index;
    const { unit, decimals, nullText } = this.#options;
    const textOf = (value) => (value === null ? nullText : fixed(value, decimals));
    const space = ["%", "°"].includes(unit) ? "" : " ";
    this.#value.textContent = index === null ? unit : textOf(this.#ys[index]) + space + unit;
    this.#surface.redraw();
  }

  get #frame() {
    const { left, right, top, bottom } = Plot.#MARGIN;
    const [width, height] = [this.#surface.width - left - right, this.#surface.height - top - bottom];
    const [low, high] = this.#range;
    const end = this.#xs.at(-1) || 1;
    return {
      left,
      top,
      width,
      height,
      end,
      pixelX: (x) => left + (width * x) / end,
      pixelY: (y) => top + (height * (high - y)) / (high - low),
    };
  }

  #sampleAt(pixel) {
    const { pixelX } = this.#frame;
    const gap = (index) => Math.abs(pixelX(this.#xs[index]) - pixel);
    return this.#xs.reduce((best, _, index) => (gap(index) < gap(best) ? index : best), 0);
  }

  #draw(context) {
    const { left, top, width, height, end, pixelX, pixelY } = this.#frame;
    if (width <= 0 || height <= 0) return;
    const stroke = (points, colour, lineWidth = 1, dash = []) => {
      Object.assign(context, { strokeStyle: colourOf(colour), lineWidth }).setLineDash(dash);
      context.beginPath();
      points.forEach(
        (point, i) => point && (points[i - 1] ? context.lineTo(...point) : context.moveTo(...point)),
      );
      context.stroke();
    };
    const across = (y) => [left, left + width].map((x) => [x, Math.round(pixelY(y)) + 0.5]);
    const ticks = (low, high, most) => {
      const step = roundStep((2.5 * (high - low)) / most);
      const first = Math.ceil(low / step);
      return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
    };

    Object.assign(context, { fillStyle: colourOf("faint-ink"), textAlign: "right", textBaseline: "middle" });
    for (const y of ticks(...this.#range, height / 16)) {
      stroke(across(y), "rule");
      context.fillText(tidy(y), left - 6, pixelY(y));
    }
    context.textAlign = "center";
    for (const x of ticks(0, end, width / 36)) {
      context.fillText(x === 0 ? `0 ${this.#options.xUnit}` : tidy(x), pixelX(x), top + height + 12);
    }
    context.save();
    context.beginPath();
    context.rect(0, top - 1, this.#surface.width, this.#surface.height);
    context.clip();
    if (this.#floor.length > 0) {
      const floor = this.#floor.map((y, i) => [pixelX(this.#xs[i]), pixelY(y)]);
      stroke([[left, top + height], ...floor, [left + width, top + height]], "terrain", 2);
      Object.assign(context, { fillStyle: colourOf("terrain") }).fill();
    }
    for (const { value, colour } of this.#options.levels) stroke(across(value), colour, 1.25, [4, 4]);
    const pointsOf = (ys) => ys.map((y, i) => (y === null ? null : [pixelX(this.#xs[i]), pixelY(y)]));
    if (this.#options.second) stroke(pointsOf(this.#seconds), this.#options.second.colour);
    const points = pointsOf(this.#ys);
    stroke(points, "route", 1.5);
    context.restore();

    if (this.#cursor === null) return;
    stroke(
      [top, top + height].map((y) => [pixelX(this.#xs[this.#cursor]), y]),
      "ink",
    );
    if (!points[this.#cursor]) return;
    context.beginPath();
    const [x, y] = points[this.#cursor];
    context.arc(x, Math.max(y, top), 3.5, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: colourOf("ink") }).fill();
  }
}

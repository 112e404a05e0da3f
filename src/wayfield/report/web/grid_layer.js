/** The cells of an occupancy map, from what map_data() wrote. */
class GridLayer {
  static STATES = ["free", "unknown", "occupied", "keep-out"];
  placeForm = "X,Y";
  #map;
  #levels;
  #states;
  #probe = element("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });

  /** `states` are the kinds of cell that the legend lists. */
  static async load(map, states = GridLayer.STATES) {
    const levels = map.images.map(async ({ blockSide, url }) => ({ blockSide, image: await loadImage(url) }));
    return new GridLayer(map, await Promise.all(levels), states);
  }

  constructor(map, levels, states) {
    this.#map = map;
    this.#levels = levels;
    this.#states = states;
    this.bounds = map.bounds;
    this.resolution = map.resolution;
  }

  addLegendTo(view) {
    for (const state of this.#states) view.addToLegend(state, state, "cell");
    const { blockSide } = this.#levels[0];
    if (blockSide > 1) view.addToLegend(`(in blocks of ${blockSide} cells a side)`);
  }

  /** Finer than a cell. */
  coordinatesOf(position) {
    const decimals = clamp(Math.ceil(-Math.log10(this.resolution / 2)), 2, 9);
    return position.map((value) => fixed(value, decimals));
  }

  readoutAt(position) {
    return `${this.coordinatesOf(position).join(", ")} m · ${this.#stateAt(position)}`;
  }

  draw(context, view) {
    const {
      resolution,
      origin,
      yaw,
      size,
      knownCells: [low, high],
    } = this.#map;
    const cellSide = resolution * view.scale;
    const screenPixels = (level) => level.blockSide * cellSide * devicePixelRatio;
    const level = this.#levels.find((each) => screenPixels(each) >= 0.6) ?? this.#levels.at(-1);

    context.save();
    context.translate(...view.pixelFromMap(origin));
    context.rotate(-yaw);
    context.scale(cellSide, cellSide);
    context.fillStyle = colourOf("unknown");
    // Under an image that covers it all, this would still show as a hairline.
    if (high[0] - low[0] < size[0] || high[1] - low[1] < size[1])
      context.fillRect(0, -size[1], size[0], size[1]);
    // The last blocks reach past the cells that they stand for.
    context.rect(low[0], -high[1], high[0] - low[0], high[1] - low[1]);
    context.clip();
    context.imageSmoothingEnabled = screenPixels(level) < 2;
    const [width, height] = [level.image.width * level.blockSide, level.image.height * level.blockSide];
    context.drawImage(level.image, low[0], -low[1] - height, width, height);
    context.restore();
  }

  /** One of STATES, or "off the map". */
  #stateAt([x, y]) {
    const {
      resolution,
      origin,
      yaw,
      size,
      knownCells: [low, high],
    } = this.#map;
    const { x: column, y: row } = new DOMMatrix()
      .scale(1 / resolution)
      .rotate((-yaw * 180) / Math.PI)
      .transformPoint({ x: x - origin[0], y: y - origin[1] });
    const isIn = (from, to) => column >= from[0] && column < to[0] && row >= from[1] && row < to[1];
    if (!isIn([0, 0], size)) return "off the map";
    if (!isIn(low, high)) return "unknown";

    const { image, blockSide } = this.#levels[0];
    const top = image.height - 1 - Math.floor((row - low[1]) / blockSide);
    this.#probe.drawImage(image, Math.floor((column - low[0]) / blockSide), top, 1, 1, 0, 0, 1, 1);
    // Some browsers add noise to what a canvas gives back, so a near match will do.
    const red = this.#probe.getImageData(0, 0, 1, 1).data[0];
    return (
      GridLayer.STATES.find((state) => Math.abs(parseInt(colourOf(state).slice(1, 3), 16) - red) < 6) ?? ""
    );
  }
}

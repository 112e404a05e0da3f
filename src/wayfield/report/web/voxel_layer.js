const channelsOf = (colour) => [1, 3, 5].map((at) => parseInt(colourOf(colour).slice(at, at + 2), 16));

/** 128 shades, each [red, green, blue], through the CSS variables `name`-0 to `name`-3. */
function rampOf(name) {
  const stops = [0, 1, 2, 3].map((stop) => channelsOf(`${name}-${stop}`));
  return Array.from({ length: 128 }, (_, i) => {
    const [stop, share] = [Math.floor((3 * i) / 128), ((3 * i) / 128) % 1];
    return stops[stop].map((value, channel) => value + share * (stops[stop + 1][channel] - value));
  });
}

/** A 3D map as the backdrop of a SpaceView. Places are [x, y, z] in metres. */
class VoxelLayer {
  /** More pixels than this would make turning slow. */
  static #MAX_PIXELS = 1.5e6;
  placeForm = "X,Y,Z";
  orbit = new Orbit().set(0, 0);
  /** m; nothing above it is drawn. */
  cut = Infinity;
  /** In a side view, nothing is drawn at less than this depth. */
  front = -Infinity;
  shown = { unknown: false };

  #occupied;
  #blocked;
  #floor; // voxels up to the lowest occupied one
  #roof;
  #raster = new BoxRaster();
  #picture = element("canvas");
  #drawnFor = "";

  constructor({ box, resolution, occupied, blocked }) {
    Object.assign(this, { box, resolution });
    [this.coarseness, this.unknownCoarseness] = [occupied.coarseness, blocked?.coarseness];
    this.#occupied = VoxelLayer.#boxesOf(occupied.letters);
    this.#blocked = VoxelLayer.#boxesOf(blocked?.letters ?? "");
    const ends = (offset) => this.#occupied.filter((_, i) => i % 6 === offset);
    this.#roof = ends(5).reduce((a, b) => Math.max(a, b), 0);
    this.#floor = ends(2).reduce((a, b) => Math.min(a, b), this.#roof);
  }

  /** Reads what voxel_data() wrote. */
  static #boxesOf(letters) {
    return Uint16Array.from({ length: (6 * letters.length) / 14 }, (_, i) => {
      const [first, part] = [7 * Math.floor(i / 6), i % 6];
      const highBits = (codeAt(letters, first + 6) >> (10 - 2 * part)) & 3;
      return codeAt(letters, first + part) + (LARGEST_CODE + 1) * highBits;
    });
  }

  /** Flat, for the view's present direction. */
  get bounds() {
    return boundsOf(cornersOf(this.box).map((corner) => this.orbit.flat(corner)));
  }

  /** The heights of the two ends of the colour ramp. */
  get heights() {
    const [floor, roof] = [this.#floor, this.#roof].map((voxels) => this.box[0][2] + voxels * this.resolution);
    return [floor, clamp(this.cut, floor, roof)];
  }

  coordinatesOf(place) {
    return place.map((value) => fixed(value, clamp(Math.ceil(-Math.log10(this.resolution)) + 1, 1, 6)));
  }

  readoutAt(place) {
    return `${this.coordinatesOf(place).join(", ")} m`;
  }

  /** The point of a box, or else of the map's floor, that is seen at a flat position; or null. */
  surfaceAt(flat) {
    const [right, up] = this.orbit.flat(this.box[0]);
    const depth = this.#raster.depthAt([(flat[0] - right) / this.resolution, (flat[1] - up) / this.resolution]);
    if (depth === Infinity) return this.#floorAt(flat);
    return this.orbit.placeAt(flat, this.orbit.depthOf(this.box[0]) + depth * this.resolution);
  }

  hides(place) {
    const inVoxels = this.#inVoxels(place);
    const slack = 3 / this.#raster.scale;
    return this.#raster.depthAt(this.orbit.flat(inVoxels)) < this.orbit.depthOf(inVoxels) - slack;
  }

  /** The first occupied point straight below a place, or else the one on the map's floor. */
  groundBelow(place) {
    const [x, y, z] = this.#inVoxels(place);
    const boxes = this.#occupied;
    let ground = Math.min(0, z);
    for (let i = 0; i < boxes.length; i += 6) {
      const covers = boxes[i] <= x && x < boxes[i + 3] && boxes[i + 1] <= y && y < boxes[i + 4];
      if (covers && boxes[i + 5] <= z) ground = Math.max(ground, boxes[i + 5]);
    }
    return [place[0], place[1], this.box[0][2] + ground * this.resolution];
  }

  draw(context, view) {
    const painter = new MapPainter(context, view);
    const corners = cornersOf(this.box);
    const floor = [0, 1, 3, 2].map((i) => corners[i]);
    painter.polygon(floor, "map-floor", 0);
    const edges = corners.flatMap((corner, i) =>
      [1, 2, 4].filter((bit) => !(i & bit)).map((bit) => [corner, corners[i | bit]]),
    );
    painter.lines(edges, "faint-ink", 1, 0.3);

    const { azimuth, elevation } = this.orbit;
    const state = [view.width, view.height, view.centre, view.scale, azimuth, elevation, this.cut, this.front];
    const drawnFor = String([state, this.shown.unknown]);
    if (drawnFor !== this.#drawnFor) this.#render(view);
    this.#drawnFor = drawnFor;
    const { width, height, scale } = this.#raster;
    const ratio = scale / (view.scale * this.resolution);
    context.drawImage(this.#picture, 0, view.height - height / ratio, width / ratio, height / ratio);
  }

  #floorAt(flat) {
    const [low, high] = this.box;
    const [x, y] = this.orbit.placeAt(flat, (flat[1] * this.orbit.level - low[2]) / this.orbit.steep);
    return x >= low[0] && x <= high[0] && y >= low[1] && y <= high[1] ? [x, y, low[2]] : null;
  }

  #inVoxels(place) {
    return place.map((value, axis) => (value - this.box[0][axis]) / this.resolution);
  }

  #render(view) {
    const ratio = Math.min(devicePixelRatio, Math.sqrt(VoxelLayer.#MAX_PIXELS / (view.width * view.height)));
    const [width, height] = [view.width, view.height].map((side) => Math.ceil(side * ratio));
    const origin = this.orbit.flat(this.box[0]);
    const corner = [view.width, view.height].map(
      (side, axis) => (view.centre[axis] - side / 2 / view.scale - origin[axis]) / this.resolution,
    );
    const [cut, low, high] = [this.cut, ...this.heights].map((z) => (z - this.box[0][2]) / this.resolution);
    const front = (this.front - this.orbit.depthOf(this.box[0])) / this.resolution;
    this.#raster.begin(width, height, this.orbit, corner, ratio * view.scale * this.resolution);
    this.#raster.add(this.#occupied, cut, front);
    if (this.shown.unknown) this.#raster.add(this.#blocked, cut, front, FACE.unknown);
    const image = this.#raster.image(rampOf("height"), channelsOf("unknown"), low, high);
    Object.assign(this.#picture, { width, height }).getContext("2d").putImageData(image, 0, 0);
  }
}

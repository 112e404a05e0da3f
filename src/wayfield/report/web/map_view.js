/**
 * A map to pan and zoom, with x to the right and y up. A page sets `layers`, functions that are each given a
 * MapPainter, and calls redraw() when they have changed. Under them lies the backdrop, a GridLayer or a
 * GroundLayer, which gives the bounds and puts places into words. SpaceView extends it to 3D.
 */
class MapView {
  layers = [];
  /** Given the place under the pointer and its pixel, or null. */
  onHover = () => {};
  /** Given the same. Returning true keeps it from being pinned. */
  onTap = () => false;
  /** Called when the user drags the map or fits it to some bounds. */
  onMove = () => {};
  /** Pixels to a metre. */
  scale = 1;

  #backdrop;
  #area;
  #surface;
  #centre = [0, 0]; // m
  #middle = [0, 0]; // pixels; kept, since asking for the canvas's size is slow
  #fitted; // These bounds stay in view as the window changes, until the user moves the map.
  #pointer = null;
  #pin = null;
  #buttons = element("div", { className: "map-buttons" });
  #scaleBar = element("div", { className: "scale-bar" });
  #legend = element("div", { className: "legend" });
  #readout = element("output", { className: "readout" });
  #pinText = element("input", { readOnly: true, ariaLabel: "Pinned coordinates" });
  #copy = element("button", { className: "copy", onclick: () => this.#copyPin() });
  #pinBox = element(
    "div",
    { className: "pin", hidden: true },
    this.#pinText,
    this.#copy,
    element("button", { ariaLabel: "Remove the pin", onclick: () => this.#setPin(null) }, "×"),
  );

  constructor(parent, backdrop) {
    this.#backdrop = backdrop;
    this.#fitted = backdrop.bounds;
    this.#area = element("div", { className: "map-area" }, this.#scaleBar, this.#pinBox);
    parent.classList.add("map-view");
    const footer = element("div", { className: "map-footer" }, this.#legend, this.#readout);
    parent.append(this.#area, this.#buttons, footer);
    this.#surface = new Surface(this.#area, "Map", (context) => this.#draw(context));

    this.addButton("+", "Zoom in", () => this.#zoom(2));
    this.addButton("−", "Zoom out", () => this.#zoom(0.5));
    this.addButton("Fit", "Show the whole map", () => this.fit(backdrop.bounds));
    backdrop.addLegendTo?.(this);
    watchGestures(this.#surface, {
      pan: (dx, dy) => {
        this.onMove();
        this.#pan(dx, dy);
      },
      zoom: (factor, pixel) => this.#zoom(factor, pixel),
      hover: (pixel) => this.#hover(pixel),
      tap: (pixel) => this.onTap(this.placeAt(pixel), pixel) || this.#setPin(this.placeAt(pixel)),
      turn: this.turn?.bind(this),
    });
  }

  get width() {
    return this.#surface.width;
  }
  get height() {
    return this.#surface.height;
  }
  get centre() {
    return this.#centre;
  }
  redraw() {
    this.#surface.redraw();
  }

  /** Shows [[low x, low y], [high x, high y]]. */
  fit(bounds) {
    this.onMove();
    this.#fitted = bounds;
    this.redraw();
  }

  centreOn(position, scale = this.scale) {
    [this.#centre, this.scale, this.#fitted] = [position, scale, null];
    this.redraw();
  }

  pixelFromMap([x, y]) {
    const [middleX, middleY] = this.#middle;
    return [middleX + (x - this.#centre[0]) * this.scale, middleY - (y - this.#centre[1]) * this.scale];
  }

  /** What a pixel shows. */
  placeAt(pixel) {
    return this.#mapFromPixel(pixel);
  }

  /** Whether any of the map within `reach` metres of a place may be in view. */
  sees([x, y], reach = 0) {
    const [middleX, middleY] = this.#middle;
    return (
      Math.abs(x - this.#centre[0]) - reach <= middleX / this.scale &&
      Math.abs(y - this.#centre[1]) - reach <= middleY / this.scale
    );
  }

  /** As the command takes a place. */
  textOf(position, separator = ",") {
    return this.#backdrop.coordinatesOf(position).join(separator);
  }

  /** Something that stays in the upper right corner. */
  addBadge(...children) {
    return this.#area.appendChild(element("div", { className: "map-badge" }, ...children));
  }

  addButton(text, title, onclick) {
    return this.#buttons.appendChild(element("button", { title, onclick }, text));
  }

  /** A button that flips `shown[part]`. */
  addToggle(shown, part, text, meaning) {
    const button = this.addButton(text, `Show or hide the ${meaning}`, () => {
      button.ariaPressed = shown[part] = !shown[part];
      this.redraw();
    });
    return Object.assign(button, { id: part, ariaPressed: shown[part] });
  }

  /** `shape` is one of the legend's classes in map_view.css. Without one, the text is a remark. */
  addToLegend(text, colour, shape) {
    const swatch = element("i", { className: shape, style: `color: var(--${colour})` });
    return this.#legend.appendChild(element("span", {}, shape ? swatch : "", text));
  }

  #mapFromPixel([x, y]) {
    const [middleX, middleY] = this.#middle;
    return [this.#centre[0] + (x - middleX) / this.scale, this.#centre[1] - (y - middleY) / this.scale];
  }

  #scaleToFit([low, high]) {
    const MARGIN = 24;
    const room = (pixels, axis) => Math.max(pixels - 2 * MARGIN, 1) / (high[axis] - low[axis]);
    return Math.min(room(this.width, 0), room(this.height, 1), this.#maxScale);
  }

  get #maxScale() {
    return 200 / this.#backdrop.resolution;
  }

  #pan(dx, dy) {
    this.#centre = [this.#centre[0] - dx / this.scale, this.#centre[1] + dy / this.scale];
    this.#fitted = null;
    this.redraw();
  }

  #zoom(factor, pixel = this.#middle) {
    const held = this.#mapFromPixel(pixel);
    this.scale = clamp(this.scale * factor, this.#scaleToFit(this.#backdrop.bounds) / 16, this.#maxScale);
    const moved = this.#mapFromPixel(pixel);
    this.#pan((moved[0] - held[0]) * this.scale, (held[1] - moved[1]) * this.scale);
  }

  #hover(pixel) {
    this.#pointer = pixel;
    this.onHover(pixel && this.placeAt(pixel), pixel);
    this.#showReadout();
  }

  #showReadout() {
    const position = this.#pointer && this.placeAt(this.#pointer);
    this.#readout.textContent = position
      ? this.#backdrop.readoutAt(position)
      : `Click the map to pin ${this.#backdrop.placeForm}`;
  }

  #setPin(position) {
    this.#pin = position;
    this.#pinBox.hidden = !position;
    this.#pinText.value = position ? this.textOf(position) : "";
    this.#pinText.style.width = `${this.#pinText.value.length + 2}ch`;
    this.#copy.textContent = "Copy";
    this.redraw();
  }

  #copyPin() {
    // Unlike navigator.clipboard, this also works in a page that a robot serves over plain HTTP.
    this.#pinText.select();
    if (document.execCommand("copy")) this.#copy.textContent = "Copied";
  }

  #draw(context) {
    this.#middle = [this.width / 2, this.height / 2];
    if (this.#fitted) {
      const [low, high] = this.#fitted;
      this.#centre = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
      this.scale = this.#scaleToFit(this.#fitted);
    }
    this.#backdrop.draw(context, this);
    const painter = new MapPainter(context, this);
    for (const layer of this.layers) layer(painter);
    if (this.#pin) {
      painter.ring(this.#pin, 8, "ink", 2);
      painter.dot(this.#pin, 2, "ink");
    }
    const metres = roundStep(130 / this.scale);
    this.#scaleBar.style.width = `${metres * this.scale}px`;
    this.#scaleBar.textContent = `${tidy(metres)} m`;
    this.#showReadout();
  }
}

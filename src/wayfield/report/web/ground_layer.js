/** Open ground, as the backdrop of a MapView with no cells, from what ground_data() wrote. */
class GroundLayer {
  resolution = 5; // m; it limits the zoom
  /** Given a place, what to read out after its coordinates. */
  remarkAt = () => "";
  #degrees;

  constructor({ bounds, degrees }) {
    this.bounds = bounds;
    this.placeForm = degrees ? "LAT,LON" : "X,Y";
    this.#degrees = degrees;
  }

  draw(context, view) {
    Object.assign(context, { fillStyle: colourOf("open-ground") }).fillRect(0, 0, view.width, view.height);
  }

  coordinatesOf(position) {
    if (!this.#degrees) return position.map((value) => fixed(value, 1));
    const { middle, step, rows } = this.#degrees;
    const [x, y] = position.map((value, axis) => (value - middle[axis]) / step + (rows.length - 1) / 2);
    const [latitude, longitude] = [0, 1].map((part) => {
      const alongRows = rows.map((row) => GroundLayer.#polynomialAt(x, row, (node) => node[part]));
      return GroundLayer.#polynomialAt(y, alongRows);
    });
    return [latitude, longitude - 360 * Math.round(longitude / 360)].map((value) => fixed(value, 6));
  }

  readoutAt(position) {
    const place = this.coordinatesOf(position).join(", ") + (this.#degrees ? "" : " m");
    return [place, this.remarkAt(position)].filter(Boolean).join(" · ");
  }

  /** Lagrange's, through nodes at 0, 1, 2 and so on. */
  static #polynomialAt(x, nodes, valueOf = (node) => node) {
    const weightOf = (i) => nodes.reduce((weight, _, j) => (j === i ? weight : (weight * (x - j)) / (i - j)), 1);
    return nodes.reduce((sum, node, i) => sum + weightOf(i) * valueOf(node), 0);
  }
}

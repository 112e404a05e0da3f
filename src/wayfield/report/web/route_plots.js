const PICK_REACH = 12; // pixels from a route within which the pointer is on it

/** Plots along a route, which share a cursor with each other and with a MapView. */
class RoutePlots {
  /** The index of a sample, or null. */
  cursor = null;
  #view;
  #plots;

  /** `quantities` has a Plot's options under the name of each column. Their `floor` names one to fill below. */
  constructor(view, xUnit, quantities) {
    this.#view = view;
    this.#plots = Object.entries(quantities).map(([column, options]) => {
      const plot = new Plot(byId("plots"), { xUnit, ...options });
      plot.onHover = (index) => this.setCursor(index);
      return { column, floor: options.floor, plot };
    });
    this.show();
  }

  /** Each column is drawn against `columns.distance`. With no way to go, the plots are hidden. */
  show(columns) {
    this.cursor = null;
    byId("plots").hidden = !(columns?.distance.at(-1) > 0);
    for (const { column, floor, plot } of columns ? this.#plots : [])
      plot.show(columns.distance, columns[column], columns[floor]);
    this.#view.redraw();
  }

  setCursor(index) {
    if (index === this.cursor) return;
    this.cursor = index;
    for (const { plot } of this.#plots) plot.setCursor(index);
    this.#view.redraw();
  }
}

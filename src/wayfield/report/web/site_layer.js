/** Where a flight takes place: the area, zones, fence, missed ground, home and wind. */
class SiteLayer {
  #site;

  constructor(site) {
    this.#site = site;
  }

  addControlsTo(view) {
    const { area, zones, fence, missed, wind } = this.#site;
    if (area.length > 0) view.addToLegend("area", "field-edge", "line");
    if (zones.length > 0) view.addToLegend("no-fly zone", "alarm", "zone");
    if (fence.length > 0) view.addToLegend("fence", "fence", "dashes");
    if (missed.length > 0) view.addToLegend("missed", "missed", "cell");
    const arrow = element("b", { className: "wind", style: `rotate: ${-wind.heading}rad` }, "→");
    const text = wind.heading === null ? [wind.text] : [arrow, `wind ${wind.text}`];
    view.addBadge(...text, " · north is up");
  }

  /** What lies under any tint. */
  drawGround(painter) {
    for (const rings of this.#site.area) painter.region(rings, "card");
  }

  drawLimits(painter, withMissed = true) {
    const { area, zones, fence } = this.#site;
    const missed = withMissed ? this.#site.missed : [];
    // A hole may be in pictures too, but it should still look like a hole.
    for (const [, ...holes] of area) painter.region(holes, "open-ground", 0.75);
    for (const rings of missed) painter.region(rings, "missed", 0.8);
    painter.outlines(missed.flat(), "missed", 2);
    painter.outlines(area.flat(), "field-edge", 2.5);
    for (const rings of zones) painter.region(rings, "alarm", 0.3);
    painter.outlines(zones.flat(), "alarm", 2);
    for (const ring of fence.flat()) painter.dashes([...ring, ring[0]], "fence", 2.5);
  }

  drawHome(painter) {
    const { home } = this.#site;
    if (!home) return;
    painter.waypoint(home, "start");
    painter.label(home, "Home", "start", 20);
  }
}

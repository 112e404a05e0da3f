#include "wayfield/survey/fill.hpp"

#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kFillsKept = 6;

Polygon hull_of(const Area& area) {
  Polyline corners;
  for (const Region& region : area)
    corners.insert(corners.end(), region.outline.begin(), region.outline.end());
  return convex_hull(corners);
}

double turn_between_lines(double first, double second) {
  return std::abs(std::remainder(first - second, kPi));
}

/// Tries offsets at one heading.
class Trials {
 public:
  Trials(const Area& area, double heading, const SweepCosts& costs)
      : costs_(costs), along_(direction(heading)) {
    cutter().look_along(area, along_);
    width_ = costs.spacing_along(along_);
    const double extent = cutter().highest() - cutter().lowest();
    spare_ = std::max(0.0, width_ * std::ceil(extent / width_ - 1e-6) - extent);
    try_overhang(0);
    try_overhang(spare_);
  }

  void try_between(int count) {
    for (int i = 1; i <= count; ++i) try_overhang(spare_ * i / (count + 1));
  }
  /// These take one more band, which can pay where an inner edge then lies flush.
  void try_beyond(int count) {
    for (int i = 1; i <= count; ++i) try_overhang(spare_ + (width_ - spare_) * i / (count + 1));
  }
  [[nodiscard]] const Fill& best() const { return best_; }

 private:
  static BandCutter& cutter() {
    thread_local BandCutter cutter;
    return cutter;
  }

  void try_overhang(double overhang) {
    const Bands bands{along_, cutter().lowest() - overhang, width_};
    const double time = costs_.time_of(cutter().spans(bands.edge, width_, costs_.bridged_gap()), along_);
    if (time < best_.time) best_ = {bands, time};
  }

  const SweepCosts& costs_;
  Vec2 along_;
  double width_;
  double spare_;
  Fill best_;
};

Fill finest_fill(const Area& area, double heading, const SweepCosts& costs) {
  Trials trials(area, heading, costs);
  trials.try_between(4);
  trials.try_beyond(4);
  return trials.best();
}

/// A small turn of the lines can save one of them, or shorten those at the edges.
Fill turned_to_best(const Area& area, Fill fill, const SweepCosts& costs) {
  for (const double degrees : {1.6, 0.8, 0.4, 0.2, 0.1}) {
    const double heading = heading_of(fill.bands.along);
    for (const double side : {1, -1}) {
      Trials trials(area, heading + side * to_radians(degrees), costs);
      trials.try_between(1);
      if (trials.best().time < fill.time) fill = trials.best();
    }
  }
  return std::ranges::min(fill, finest_fill(area, heading_of(fill.bands.along), costs), {}, &Fill::time);
}

}  // namespace

std::vector<double> main_headings(const Area& area, double spacing, std::size_t most) {
  std::vector<Vec2> sides;
  const auto add = [&](const Polygon& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) sides.push_back(ring[(i + 1) % ring.size()] - ring[i]);
  };
  add(hull_of(area));
  for (const Region& region : simplified(area, spacing / 4)) add(region.outline);
  std::ranges::stable_sort(sides, std::greater(), squared_norm);
  std::vector<double> headings;
  for (const Vec2 side : sides) {
    const double heading = heading_of(side.y < 0 ? -side : side);
    // Two headings differ if the side would leave a band under one of them.
    const double alike = spacing / 4 / norm(side);
    if (std::ranges::none_of(headings,
                             [&](double other) { return turn_between_lines(heading, other) < alike; })) {
      headings.push_back(heading);
    }
    if (headings.size() == most) break;
  }
  return headings;
}

Fill quick_fill(const Area& area, std::span<const double> headings, const SweepCosts& costs) {
  Fill best;
  for (const double heading : headings) {
    best = std::ranges::min(best, Trials(area, heading, costs).best(), {}, &Fill::time);
  }
  return best;
}

std::vector<Fill> best_fills(const Area& area, std::optional<double> heading, const SweepCosts& costs) {
  if (heading) return {finest_fill(area, *heading, costs)};
  std::vector<double> headings = main_headings(area, costs.spacing_along({1, 0}), 12);
  for (int degrees = 0; degrees < 180; degrees += 4) headings.push_back(to_radians(degrees));
  std::vector<Fill> fills;
  for (const double each : headings) fills.push_back(Trials(area, each, costs).best());
  std::ranges::stable_sort(fills, {}, &Fill::time);

  std::vector<Fill> kept;
  const auto keep = [&](const Fill& fill) {
    if (std::ranges::none_of(kept,
                             [&](const Fill& other) { return std::abs(other.time - fill.time) < 1e-6; })) {
      kept.push_back(fill);
    }
  };
  for (const Fill& fill : std::span(fills).first(4)) {
    keep(fill);
    keep(turned_to_best(area, fill, costs));
  }
  std::ranges::stable_sort(kept, {}, &Fill::time);
  kept.resize(std::min(kept.size(), kFillsKept));
  return kept;
}

double least_width_heading(const Area& area) {
  const Polygon hull = hull_of(area);
  const auto corner = [&](std::size_t i) { return hull[i % hull.size()]; };
  double least = kInfinity;
  double heading = 0;
  for (std::size_t i = 0, far = 1; i < hull.size(); ++i) {
    const Vec2 along = unit(corner(i + 1) - corner(i));
    far = std::max(far, i + 1);
    while (cross(along, corner(far + 1) - corner(far)) > 0) ++far;
    if (const double width = cross(along, corner(far) - corner(i)); width < least) {
      least = width;
      heading = heading_of(along);
    }
  }
  return heading;
}

std::vector<Segment> lines_of(const Area& area, const Bands& bands, double bridged_gap) {
  BandCutter cutter;
  cutter.look_along(area, bands.along);
  std::vector<Segment> lines;
  for (const Span& span : cutter.spans(bands.edge, bands.width, bridged_gap))
    lines.push_back(line_of(bands, span));
  return lines;
}

}  // namespace wayfield

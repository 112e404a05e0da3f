#include "wayfield/survey/fill.hpp"

#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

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
    spare_ = cutter().spare(width_);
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
  return fill;
}

}  // namespace

std::vector<double> main_headings(const Area& area, double spacing, std::size_t most) {
  std::vector<Vec2> sides;
  const auto add = [&](const Polygon& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) sides.push_back(ring[(i + 1) % ring.size()] - ring[i]);
  };
  add(hull_of(area));
  for (const Region& region : simplified(area, spacing / 4)) add(region.outline);
  std::ranges::stable_sort(sides, std::greater(), [](Vec2 side) { return squared_norm(side); });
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

std::vector<Fill> best_fills(const Area& area, std::optional<double> heading, const SweepCosts& costs,
                             std::size_t most) {
  std::vector<Fill> fills;
  std::vector<Fill> likeliest;
  if (heading) {
    likeliest.push_back(Trials(area, *heading, costs).best());
  } else {
    std::vector<double> headings = main_headings(area, costs.spacing_along({1, 0}), 12);
    for (int degrees = 0; degrees < 180; degrees += 4) headings.push_back(to_radians(degrees));
    for (const double each : headings) likeliest.push_back(Trials(area, each, costs).best());
    std::ranges::stable_sort(likeliest, {}, &Fill::time);
    likeliest.resize(std::clamp<std::size_t>(most, 4, 24));
    for (Fill& fill : likeliest) {
      fills.push_back(fill);
      fill = turned_to_best(area, fill, costs);
    }
  }
  for (const Fill& fill : likeliest) {
    Trials trials(area, heading_of(fill.bands.along), costs);
    trials.try_between(4);
    fills.insert(fills.end(), {fill, trials.best()});
    trials.try_beyond(4);
    fills.push_back(trials.best());
  }
  std::ranges::stable_sort(fills, {}, &Fill::time);
  const auto is_alike = [](const Fill& a, const Fill& b) { return b.time - a.time < 1e-6; };
  fills.erase(std::ranges::unique(fills, is_alike).begin(), fills.end());
  fills.resize(std::min(fills.size(), most));
  return fills;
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

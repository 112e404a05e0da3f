#include "wayfield/planning/shortcut.hpp"

#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/clearance.hpp"

namespace wayfield {
namespace {

/// From each node, goes straight to about the furthest point of the line that it sees. Returns the result
/// reversed, for a pass the other way.
Polyline cut_corners_and_reverse(const DistanceField& field, std::span<const Vec2> points, double radius,
                                 double precision) {
  const MeasuredPolyline line(points);
  Polyline taut{points.front()};
  for (double from = 0; from < line.length();) {
    const auto sees = [&](double along) {
      return is_clear(field, Segment{taut.back(), line.at(along)}, radius);
    };
    double seen = line.distance_to_vertex(line.vertex_after(from));
    double hidden = seen;
    while (seen < line.length()) {
      hidden = std::min(std::max(from + 2 * (seen - from), line.distance_to_vertex(line.vertex_after(seen))),
                        line.length());
      if (!sees(hidden)) break;
      seen = hidden;
    }
    while (hidden - seen > std::max(precision * (seen - from), 0.3 + radius / 4)) {
      const double middle = (seen + hidden) / 2;
      (sees(middle) ? seen : hidden) = middle;
    }
    extend(taut, line.at(seen));
    from = seen;
  }
  std::ranges::reverse(taut);
  return taut;
}

}  // namespace

Polyline pull_taut(const DistanceField& field, std::span<const Vec2> line, double radius) {
  // Smoothing does the fine work, so a node need be placed only to this share of its segment.
  constexpr double kRough = 0.35;
  constexpr double kFine = 0.1;
  return cut_corners_and_reverse(field, cut_corners_and_reverse(field, line, radius, kRough), radius, kFine);
}

bool is_clear(const DistanceField& field, std::span<const Vec2> line, double radius) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (!is_clear(field, Segment{line[i - 1], line[i]}, radius)) return false;
  }
  return true;
}

}  // namespace wayfield

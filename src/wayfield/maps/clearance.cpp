#include "wayfield/maps/clearance.hpp"

#include <array>

#include "wayfield/maps/row_spans.hpp"

namespace wayfield {
namespace {

double length_of(Segment link) { return distance(link.from, link.to); }

/// What one look-up says of a point's distance to the nearest blocked cell.
struct Estimate {
  double at_least;
  double at_most;
};

Estimate estimate(const DistanceField& field, Vec2 point) {
  const Cell cell{static_cast<int>(point.x), static_cast<int>(point.y)};
  const Cell step = field.step_to_nearest(cell);
  return {DistanceField::length_of_step(step) - distance(point, centre_of(cell)),
          distance(point, square_of(cell + step).closest_to(point))};
}

/// Lowers `limit` to the segment's clearance, but stops as soon as it is under `enough`. Where the field
/// proves a stretch clear it is skipped, and elsewhere the blocked cells are measured one run at a time.
double lower_to_clearance(const DistanceField& field, Segment segment, double limit, double enough) {
  if (!field.holds(segment.from) || !field.holds(segment.to)) return 0;
  const double length = length_of(segment);
  const Vec2 along = length > 0 ? (segment.to - segment.from) / length : Vec2{};
  for (double at = 0;;) {
    const Vec2 point = segment.from + at * along;
    const auto [at_least, at_most] = estimate(field, point);
    limit = std::min(limit, at_most);
    if (limit <= enough) return limit;
    const double left = length - at;
    if (at_least >= limit + left) return limit;

    const double proven = at_least > limit ? std::sqrt(squared(at_least) - squared(limit)) : 0;
    if (proven >= std::min(left, 1.0) && proven > 0) {
      at = std::min(at + proven, length);
      continue;
    }
    const double measured = std::min(left, limit + 4);
    const Segment stretch{point, point + measured * along};
    for_each_blocked_box(field.free_cells(), stretch, limit, [&](const Box& box) {
      limit = std::min(limit, length_of(shortest_link(stretch, box)));
    });
    if (limit <= enough || measured == left) return limit;
    at += measured;
  }
}

/// With each corner taken to move in a straight line.
double polygon_clearance(const DistanceField& field, const Footprint& hull, const Pose2& from,
                         const Pose2& to, double limit) {
  const Polygon before = hull.corners_at(from);
  const Polygon after = hull.corners_at(to);
  const Segment track{from.position, to.position};
  const bool moves = before != after;
  for_each_blocked_box(field.free_cells(), track, hull.enclosing_radius() + limit, [&](const Box& box) {
    if (length_of(shortest_link(track, box)) >= hull.enclosing_radius() + limit) return;
    limit = std::min(limit, length_of(shortest_link(before, box)));
    for (std::size_t i = 0, j = before.size() - 1; moves && i < before.size(); j = i++) {
      const std::array swept{before[j], before[i], after[i], after[j]};
      limit = std::min(limit, length_of(shortest_link(swept, box)));
    }
  });
  return limit;
}

}  // namespace

Vec2 nearest_blocked_point(const DistanceField& field, Vec2 point) {
  if (!field.holds(point)) return point;
  Vec2 nearest = square_of(field.nearest_blocked(cell_at(point))).closest_to(point);
  for_each_blocked_box(field.free_cells(), {point, point}, distance(point, nearest), [&](const Box& box) {
    const Vec2 other = box.closest_to(point);
    if (squared_norm(other - point) < squared_norm(nearest - point)) nearest = other;
  });
  return nearest;
}

double clearance_of(const DistanceField& field, Segment segment, double limit) {
  if (!field.holds(segment.from) || !field.holds(segment.to)) return 0;
  // A coarse pass first, or a segment that closes in on a wall would be measured all the way.
  const double length = length_of(segment);
  for (double at = 0; at < length;) {
    const double at_most = estimate(field, between(segment.from, segment.to, at / length)).at_most;
    limit = std::min(limit, at_most);
    at += 1 + at_most / 2;
  }
  return lower_to_clearance(field, segment, std::min(limit, estimate(field, segment.to).at_most), 0);
}

bool is_clear(const DistanceField& field, Segment segment, double radius) {
  const double enough = std::max(radius - kDistanceTolerance, 0.0);
  return lower_to_clearance(field, segment, radius, enough) > enough;
}

double swept_clearance(const DistanceField& field, const Footprint& hull, const Pose2& from, const Pose2& to,
                       double limit) {
  constexpr double kPrecision = 1e-3;
  const double radius = hull.enclosing_radius();
  const Segment track{from.position, to.position};
  const double from_track = clearance_of(field, track, radius + limit);
  if (from_track >= radius + limit) return limit;
  if (hull.is_round()) return from_track - radius;
  if (from_track == 0) return 0;

  // Bounds how far the true sweep strays from the one with straight corner tracks.
  const double turn = wrapped(to.heading - from.heading);
  const double error = std::abs(turn) * (radius * std::abs(turn) + length_of(track)) / 2;
  const double rough = polygon_clearance(field, hull, from, to, std::min(limit, from_track) + error);
  const double at_least = std::max({rough - error, from_track - radius, 0.0});
  if (error <= kPrecision || at_least >= limit - kDistanceTolerance / 2) return std::min(at_least, limit);

  const Pose2 middle{between(from.position, to.position, 0.5), from.heading + turn / 2};
  limit = swept_clearance(field, hull, from, middle, std::min(limit, rough + error));
  return limit == 0 ? 0 : swept_clearance(field, hull, middle, to, limit);
}

}  // namespace wayfield

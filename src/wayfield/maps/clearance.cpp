#include "wayfield/maps/clearance.hpp"

#include <array>

#include "wayfield/maps/row_spans.hpp"

namespace wayfield {
namespace {

double length_of(Segment link) { return distance(link.from, link.to); }

/// As for_each_blocked_box, but over a strip with square ends, whose rows take no square root to bound.
/// `along` is the stretch's unit vector.
template <typename Visit>
void for_each_box_in_strip(const BitGrid& free, Segment stretch, Vec2 along, double radius, Visit visit) {
  constexpr double kLeastRise = 1e-6;
  // Counting from the ring of cells round the map lets truncation stand in for floor.
  const Vec2 from = stretch.from + Vec2{1, 1};
  const Vec2 to = stretch.to + Vec2{1, 1};
  const double left = std::max(std::min(from.x, to.x) - radius, 0.0);
  const double right = std::min(std::max(from.x, to.x) + radius, free.width() + 1.0);
  const int first_row = static_cast<int>(std::max(std::min(from.y, to.y) - radius, 0.0));
  const int last_row = static_cast<int>(std::min(std::max(from.y, to.y) + radius, free.height() + 1.0));
  const bool level = std::abs(along.y) < kLeastRise;
  const double per_rise = level ? 0 : 1 / along.y;
  const double slope = along.x * per_rise;
  const double reach = level ? kInfinity : radius * std::abs(per_rise) + std::abs(slope) / 2;
  for (int y = first_row; y <= last_row; ++y) {
    const double middle = from.x + (y + 0.5 - from.y) * slope;
    const int first = static_cast<int>(std::min(std::max(middle - reach, left), right)) - 1;
    const int last = static_cast<int>(std::max(std::min(middle + reach, right), left)) - 1;
    for_each_blocked_box_in_row(free, y - 1, first, last, visit);
  }
}

/// Lowers a limit to a segment's clearance, but stops as soon as it is under `enough`. Where the field proves
/// a stretch clear it is skipped, and elsewhere the blocked cells are measured one run at a time.
class SegmentProbe {
 public:
  SegmentProbe(const DistanceField& field, double limit, double enough)
      : field_(field), limit_(limit), enough_(enough) {}

  double run(Segment segment) {
    if (!field_.holds(segment.from) || !field_.holds(segment.to)) return 0;
    double gap = length_of(segment);
    const Vec2 along = gap > 0 ? (segment.to - segment.from) / gap : Vec2{};
    // From both ends at once, so that the processor waits for two look-ups together.
    do {
      const double front = proven_about(segment.from);
      const double back = proven_about(segment.to);
      if (limit_ <= enough_ || (front > 0 && back > 0 && front + back >= gap)) break;
      const double forward = front >= kLeastStride ? std::min(front, gap) : measure(segment.from, along, gap);
      gap -= forward;
      const double backward = back >= kLeastStride ? std::min(back, gap) : measure(segment.to, -along, gap);
      gap -= backward;
      segment = {segment.from + forward * along, segment.to - backward * along};
    } while (gap > 0 && limit_ > enough_);
    return limit_;
  }

 private:
  static constexpr double kLeastStride = 1;

  /// How far to either side of `point` a line through it has nothing beside it within the limit.
  double proven_about(Vec2 point) {
    const Cell cell{static_cast<int>(point.x), static_cast<int>(point.y)};
    const Cell step = field_.step_to_nearest(cell);
    const double at_least = DistanceField::length_of_step(step) - distance(point, centre_of(cell));
    if (at_least > limit_) return std::sqrt(squared(at_least) - squared(limit_));
    limit_ = std::min(limit_, distance(point, square_of(cell + step).closest_to(point)));
    return 0;
  }

  /// Returns how far it got.
  double measure(Vec2 from, Vec2 along, double gap) {
    const double length = std::min(gap, limit_ + 4);
    const Segment stretch{from, from + length * along};
    if (limit_ <= enough_) return length;
    for_each_box_in_strip(field_.free_cells(), stretch, along, limit_, [&](const Box& box) {
      if (limit_ > enough_) limit_ = std::min(limit_, length_of(shortest_link(stretch, box)));
    });
    return length;
  }

  const DistanceField& field_;
  double limit_;
  double enough_;
};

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
  Vec2 nearest = rough_nearest(field, point);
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
    const double at_most = rough_clearance(field, between(segment.from, segment.to, at / length));
    limit = std::min(limit, at_most);
    at += 1 + at_most / 2;
  }
  return SegmentProbe(field, limit, 0).run(segment);
}

bool is_clear(const DistanceField& field, Segment segment, double radius) {
  const double enough = std::max(radius - kDistanceTolerance, 0.0);
  return SegmentProbe(field, radius, enough).run(segment) > enough;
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

  const Pose2 middle = interpolated(from, to, 0.5);
  limit = swept_clearance(field, hull, from, middle, std::min(limit, rough + error));
  return limit == 0 ? 0 : swept_clearance(field, hull, middle, to, limit);
}

}  // namespace wayfield

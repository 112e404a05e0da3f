#pragma once

#include "wayfield/core/vehicle.hpp"
#include "wayfield/maps/distance_field.hpp"

/// Exact distances from shapes to the edges of blocked cells, all in the grid frame. A shape that touches or
/// enters a blocked cell, or leaves the map, is at distance 0.
namespace wayfield {

/// From one look-up: a blocked point that is at most about a cell further away than the nearest.
inline Vec2 rough_nearest(const DistanceField& field, Vec2 point) {
  if (!field.holds(point)) return point;
  return square_of(field.nearest_blocked({static_cast<int>(point.x), static_cast<int>(point.y)}))
      .closest_to(point);
}

inline double rough_clearance(const DistanceField& field, Vec2 point) {
  return distance(point, rough_nearest(field, point));
}

/// The nearest blocked point to `point`.
Vec2 nearest_blocked_point(const DistanceField& field, Vec2 point);

inline double clearance_of(const DistanceField& field, Vec2 point) {
  return distance(point, nearest_blocked_point(field, point));
}

/// The distance from the segment to the nearest blocked cell, or `limit` if that is less.
double clearance_of(const DistanceField& field, Segment segment, double limit);

/// Whether a disc, of a radius above 0, can slide along the segment.
bool is_clear(const DistanceField& field, Segment segment, double radius);

inline bool is_clear(const DistanceField& field, Vec2 point, double radius) {
  return is_clear(field, Segment{point, point}, radius);
}

/// The same as clearance_of, for a hull that moves straight between two poses while it turns evenly. It is
/// negative where a round hull overlaps a cell. For a turning polygon it is up to a thousandth of a cell low.
double swept_clearance(const DistanceField& field, const Footprint& hull, const Pose2& from, const Pose2& to,
                       double limit);

}  // namespace wayfield

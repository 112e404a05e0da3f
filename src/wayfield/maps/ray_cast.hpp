#pragma once

#include "wayfield/maps/distance_field.hpp"

/// Exact distances along rays to the edge of the first blocked cell, in the grid frame. A ray that meets none
/// within `limit` gives infinity, and one that starts in a blocked cell or off the map gives 0.
namespace wayfield {

/// `along` is a unit vector.
double cast_ray(const DistanceField& field, Vec2 origin, Vec2 along, double limit);

/// Rays from one point, whose unit vectors are each at most `angle_step` from the one before.
struct RayFan {
  Vec2 origin;
  std::span<const Vec2> directions;
  double angle_step = 0;  ///< rad
};

/// Fills one range for each ray. Neighbours cross open space together, which saves most of the look-ups.
void cast_fan(const DistanceField& field, const RayFan& fan, double limit, std::span<double> ranges);

}  // namespace wayfield

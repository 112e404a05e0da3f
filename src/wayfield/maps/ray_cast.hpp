#pragma once

#include "wayfield/maps/distance_field.hpp"

namespace wayfield {

/// Rays from one point, whose unit vectors are each at most `angle_step` from the one before.
struct RayFan {
  Vec2 origin;
  std::span<const Vec2> directions;
  double angle_step = 0;  ///< rad
};

/// Fills in each ray's exact distance to the edge of the first blocked cell, all in the grid frame. A ray
/// that meets none within `limit` gives infinity, and one that starts in a blocked cell or off the map gives
/// 0.
void cast_fan(const DistanceField& field, const RayFan& fan, double limit, std::span<double> ranges);

}  // namespace wayfield

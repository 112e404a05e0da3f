#pragma once

#include <span>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield::bench {

struct Turning {
  int turns = 0;
  double total = 0;  ///< rad; left and right both add
};

/// A turn is a swing of the heading to one side by at least `least_swing`, and lasts until the heading swings
/// as far back. Rounding a corner or sampling a curve more finely leaves the count as it is.
Turning turning_of(std::span<const Vec2> path, double least_swing);

/// Metres from the path to the nearest edge of a blocked cell, or `limit` if that is less. It tries every
/// nearby cell, so that Wayfield's distance field and checker do not judge their own work.
double distance_to_blocked(const OccupancyGrid& map, std::span<const Vec2> path, double limit);

}  // namespace wayfield::bench

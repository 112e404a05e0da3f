#pragma once

#include <vector>

#include "bench/workloads/workload.hpp"

namespace wayfield::bench {

struct BlockField {
  double side = 0;              ///< m
  double resolution = 0.05;     ///< m
  double blocked_share = 0.12;  ///< of all cells
};

/// A walled square strewn with rectangles of 0.5 to 3 m a side.
OccupancyGrid scattered_blocks(const BlockField& field, unsigned seed);

/// 80 m square and walled. Rows are 4 m apart; crowns of uneven size mostly touch, and some trees are
/// missing.
OccupancyGrid orchard(unsigned seed);

/// Free, but for its outermost cells.
OccupancyGrid walled_field(Vec2 size, double resolution);

void plant_tree(OccupancyGrid& map, Vec2 trunk, double radius);

/// Sets every cell of the map that `area`, in metres, overlaps. For maps that are not rotated.
void fill(OccupancyGrid& map, const Box& area, Occupancy occupancy);

Box square_around(Vec2 centre, double half_side);

struct TripRules {
  int count = 1;
  double room = 0;            ///< m; some route keeps this far from the centres of blocked cells
  double least_distance = 0;  ///< m from start to goal
};

/// Between centres of cells in the map's largest open region.
std::vector<Trip> random_trips(const OccupancyGrid& map, const TripRules& rules, unsigned seed);

}  // namespace wayfield::bench

#pragma once

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

inline void fill(OccupancyGrid& map, const CellRange& cells, Occupancy state) {
  for (int y = cells.low.y; y < cells.high.y; ++y) {
    for (int x = cells.low.x; x < cells.high.x; ++x) map[{x, y}] = state;
  }
}

/// 20 by 10 m. A wall at x = 10 has a door 2 m wide around y = 5, and a keep-out square 1 m wide is centred
/// on (4.5, 8.5). All are measured from `origin`.
inline OccupancyGrid two_rooms(const Pose2& origin = {}) {
  OccupancyGrid map(200, 100, GridFrame(0.1, origin));
  fill(map, {{99, 0}, {101, 40}}, Occupancy::kOccupied);
  fill(map, {{99, 60}, {101, 100}}, Occupancy::kOccupied);
  fill(map, {{40, 80}, {50, 90}}, Occupancy::kKeepOut);
  return map;
}

}  // namespace wayfield

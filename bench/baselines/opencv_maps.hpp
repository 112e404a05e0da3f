#pragma once

#include <string>

#include "bench/baselines/cell_mask.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield::bench {

std::string opencv_version();

CellMask free_cells(const OccupancyGrid& map);

/// From the centre of each cell to that of the nearest blocked one, in cells and row by row.
std::vector<float> distances_to_blocked(const OccupancyGrid& map);

/// The cells whose centre is more than `room` metres from the centre of every blocked cell.
CellMask cells_with_room(const OccupancyGrid& map, double room);

/// The largest part that hangs together by the sides of its cells.
CellMask largest_region(const CellMask& mask);

CellRange extent_of(const CellMask& mask);

/// The time that OpenCV's exact distance transform takes, with the allocation of its output.
double distance_transform_ms(const CellMask& free, int threads);

}  // namespace wayfield::bench

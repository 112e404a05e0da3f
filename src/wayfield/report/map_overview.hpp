#pragma once

#include <span>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// The part of a map that is worth showing: all of it only if no cell is known.
struct KnownPart {
  CellRange cells;
  Box bounds;  ///< m, in the map frame
};

KnownPart known_part_of(const OccupancyGrid& map);

/// The bounds of `known`, widened to hold `points`. Leaves out any so far off that the map would be a speck.
Box bounds_to_show(const OccupancyGrid& map, const KnownPart& known, std::span<const Vec2> points);

/// Part of a map in square blocks of cells. A block is as forbidding as its worst cell, so that thin walls
/// survive.
OccupancyGrid shrunk(const OccupancyGrid& map, const CellRange& cells, int block_side);

}  // namespace wayfield

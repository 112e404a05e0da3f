#pragma once

#include <span>
#include <vector>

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

/// Reads part of a map in square blocks of cells. A block is as forbidding as its worst cell, so that thin
/// walls survive.
class ShrunkRows {
 public:
  ShrunkRows(const OccupancyGrid& map, const CellRange& cells, int block_side);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// Row 0 is the bottom one. Valid until the next call.
  [[nodiscard]] std::span<const Occupancy> row(int y);

 private:
  const OccupancyGrid& map_;
  CellRange cells_;
  int block_side_;
  int width_;
  int height_;
  std::vector<Occupancy> worst_;
};

}  // namespace wayfield

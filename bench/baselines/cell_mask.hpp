#pragma once

#include <cstdint>
#include <vector>

#include "wayfield/maps/cell.hpp"

namespace wayfield::bench {

/// A set of a map's cells, one byte each and row by row.
struct CellMask {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;

  [[nodiscard]] int index_of(Cell cell) const { return cell.y * width + cell.x; }
  [[nodiscard]] bool has(Cell cell) const {
    return CellRange{{}, {width, height}}.contains(cell) && bytes[index_of(cell)] != 0;
  }
};

}  // namespace wayfield::bench

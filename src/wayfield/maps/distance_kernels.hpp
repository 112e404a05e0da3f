#pragma once

#include <cstdint>
#include <span>

#include "wayfield/maps/bit_grid.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

/// The vector code behind DistanceField. Every instruction set gives the same bits.
namespace wayfield::distance_kernels {

/// The step (dx, dy) from a cell to its nearest blocked cell, as dy * 65536 + dx. Zero in a blocked cell.
using PackedStep = std::int32_t;

constexpr Cell unpack(PackedStep step) { return {static_cast<std::int16_t>(step), (step + 0x8000) >> 16}; }

/// Along one axis, the squared distance in half cells from a cell's centre to the cell `step` away.
constexpr int axis_cost(int step) {
  const int half_cells = std::max(2 * std::max(step, -step) - 1, 0);
  return half_cells * half_cells;
}

/// Sets the bit of every cell that is less firm than `first_blocked`. Returns how many it set.
int pack_free_cells(std::span<const Occupancy> cells, Occupancy first_blocked, BitGrid::Word* bits);

struct Job {
  const CellSet* free;
  CellRange window;  ///< The cells to compute; low.x is the start of a word.
  int first_column;  ///< The nearest blocked cells of the window all lie in these columns, -1 to width.
  int last_column;
  PackedStep* steps;  ///< Of cell (0, 0). Rows are whole words long, and already zero in blocked cells.
  std::ptrdiff_t stride;
};

void find_nearest_blocked(const Job& job);

/// Asks for the free cells whose step costs `min_cost` or more over both axes.
struct Selection {
  int min_cost;
  BitGrid::Word* words;
};

/// Fills one word of each selection for each word of `free`.
void select_by_cost(const PackedStep* steps, std::span<const BitGrid::Word> free,
                    std::span<const Selection> selections);

}  // namespace wayfield::distance_kernels

#pragma once

#include <functional>
#include <span>

#include "wayfield/core/zeroed_memory.hpp"
#include "wayfield/maps/distance_kernels.hpp"

namespace wayfield {

/// In cells. A distance this close to a limit counts as meeting it, so that round-off closes no gap.
inline constexpr double kDistanceTolerance = 1e-7;

struct CellChange {
  Cell cell;
  bool blocked = true;
};

/// For every cell, the blocked cell whose edge is nearest to its centre: exact, at any range. Everything
/// off the map is blocked. It measures in the grid frame, and takes 4.25 bytes a cell.
class DistanceField {
 public:
  /// Cells of `first_blocked` and firmer are blocked.
  explicit DistanceField(const OccupancyGrid& map, Occupancy first_blocked = Occupancy::kUnknown);

  [[nodiscard]] CellRange cells() const { return free_.rows.cells(); }
  [[nodiscard]] const BitGrid& free_cells() const { return free_.rows; }
  [[nodiscard]] bool holds(Vec2 point) const {
    return point.x >= 0 && point.y >= 0 && point.x < free_.rows.width() && point.y < free_.rows.height();
  }

  /// The cell that holds the point, or the nearest one on the map.
  [[nodiscard]] Cell cell_nearest(Vec2 point) const {
    const Vec2 inside = Box{{}, corner_of(cells().high - Cell{1, 1})}.closest_to(point);
    return {static_cast<int>(inside.x), static_cast<int>(inside.y)};
  }

  /// These take a cell on the map or next to it. A blocked cell is its own nearest.
  [[nodiscard]] Cell step_to_nearest(Cell cell) const {
    return distance_kernels::unpack(steps_[index(cell)]);
  }
  [[nodiscard]] Cell nearest_blocked(Cell cell) const { return cell + step_to_nearest(cell); }
  [[nodiscard]] double distance(Cell cell) const { return length_of_step(step_to_nearest(cell)); }

  /// From a cell's centre to the edge of the cell `step` away.
  static double length_of_step(Cell step) {
    return 0.5 * std::sqrt(distance_kernels::axis_cost(step.x) + distance_kernels::axis_cost(step.y));
  }

  /// Asks select_clear to put the free cells that lie `radius` or more from anything blocked into `words`.
  static distance_kernels::Selection clear_by(double radius, BitGrid::Word* words);
  /// Makes several selections in one pass over some words of row `y`.
  void select_clear(int y, int first_word, std::size_t words,
                    std::span<const distance_kernels::Selection> selections) const;

  /// Applies changes to cells on the map, and returns a range that holds every cell whose nearest changed.
  CellRange update(std::span<const CellChange> changes);
  /// The same in parts. Until is_updating() is false, a cell may still have its old nearest.
  void begin_update(std::span<const CellChange> changes);
  /// Works on about `most_cells`, and returns a range that holds those of them whose nearest changed.
  CellRange go_on_updating(std::int64_t most_cells);
  [[nodiscard]] bool is_updating() const { return !pending_.window.empty(); }

 private:
  /// What an update has left to do.
  struct Pending {
    CellRange reach{};
    CellRange window{};  ///< The same in whole words.
    int first_column = 0;
    int last_column = 0;
  };

  [[nodiscard]] std::ptrdiff_t index(Cell cell) const { return cell.y * stride_ + cell.x; }
  [[nodiscard]] CellRange reach_of(const CellRange& changed) const;
  void recompute(const CellRange& window, int first_column, int last_column);

  CellSet free_;
  std::ptrdiff_t stride_;
  ZeroedMemory memory_;
  distance_kernels::PackedStep* steps_;
  Pending pending_;
};

/// Calls `work` on several threads with bands of rows that together make up `range`.
void for_each_band(const CellRange& range, const std::function<void(const CellRange&)>& work);

}  // namespace wayfield

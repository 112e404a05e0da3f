#pragma once

#include "wayfield/estimation/nearness_grid.hpp"

namespace wayfield {

/// Surfaces made ready for searches in which the robot is somewhere in an area. The places where it may be
/// are cells of the grid, and come in square blocks.
class SearchGround {
 public:
  static constexpr double kLongestRange = 30;  ///< m
  static constexpr int kTopValue = 3;          ///< Of a cell.
  static constexpr int kBlockSide = 4;         ///< cells

  /// Points further than `range` from the robot take no part, nor do places that are not possible.
  SearchGround(std::span<const SurfacePoint> surfaces, const Box& area, double range = kLongestRange,
               const std::function<bool(Vec2)>& is_possible = {});

  [[nodiscard]] double range() const { return range_; }
  [[nodiscard]] const NearnessGrid& grid() const { return grid_; }
  /// Those that cover the area.
  [[nodiscard]] const CellRange& blocks() const { return blocks_; }
  /// For a row of those blocks, a bit for each place that is possible, by rows.
  [[nodiscard]] std::span<const std::uint16_t> possible_in(int row) const {
    const auto count = static_cast<std::size_t>(blocks_.high.x - blocks_.low.x);
    return std::span(possible_).subspan((row - blocks_.low.y) * count, count);
  }

  /// A small area is sooner searched without them.
  [[nodiscard]] bool has_ceilings() const { return !ceilings_.empty(); }
  /// A ceiling is the highest value in a block. That of the next block in its row is the next byte.
  [[nodiscard]] const std::uint8_t* ceiling_of(Cell block) const {
    return &ceilings_[static_cast<std::size_t>(block.y) * plane_.x + block.x];
  }
  /// From a block's ceiling to that of the square which lies `step` cells from it.
  [[nodiscard]] std::ptrdiff_t to_ceiling(Cell step) const;

 private:
  void find_ceilings();

  double range_;
  NearnessGrid grid_;
  CellRange blocks_;
  std::vector<std::uint16_t> possible_;
  /// One plane for each way in which a square can lie across the blocks.
  std::vector<std::uint8_t> ceilings_;
  Cell plane_;  ///< Its size.
};

}  // namespace wayfield

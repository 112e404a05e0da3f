#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wayfield/maps/cell.hpp"

namespace wayfield {

/// Ordered by how firmly each forbids a cell.
enum class Occupancy : std::uint8_t { kFree, kUnknown, kOccupied, kKeepOut };

/// A 2D map. Row 0 is the bottom one.
class OccupancyGrid {
 public:
  static constexpr int kMaxSide = 20'000;
  static constexpr std::int64_t kMaxCells = 250'000'000;

  /// Throws InputError for a size past the limits. Readers call it before they allocate.
  static void require_size(std::int64_t width, std::int64_t height);

  OccupancyGrid(int width, int height, GridFrame frame = GridFrame(), Occupancy fill = Occupancy::kFree);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] CellRange cells() const { return {{}, {width_, height_}}; }
  [[nodiscard]] const GridFrame& frame() const { return frame_; }

  [[nodiscard]] std::span<Occupancy> row(int y) { return std::span(cells_).subspan(index({0, y}), width_); }
  [[nodiscard]] std::span<const Occupancy> row(int y) const {
    return std::span(cells_).subspan(index({0, y}), width_);
  }
  Occupancy& operator[](Cell cell) { return cells_[index(cell)]; }
  Occupancy operator[](Cell cell) const { return cells_[index(cell)]; }

  /// Adds unknown cells at the edges until the map holds every point, given in metres.
  void grow_to_hold(std::span<const Vec2> points);

  /// Grows the map to hold a mask's zones. They count past its edge too, if routes may cross the unknown.
  void grow_to_hold_zones(const OccupancyGrid& mask);

  /// Forbids every cell that an occupied cell of `mask` overlaps. The mask may have any resolution and
  /// origin. As in Nav2, its unknown cells forbid nothing.
  void keep_out(const OccupancyGrid& mask);

 private:
  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * width_ + cell.x;
  }

  int width_;
  int height_;
  GridFrame frame_;
  std::vector<Occupancy> cells_;
};

}  // namespace wayfield

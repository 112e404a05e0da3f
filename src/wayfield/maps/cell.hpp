#pragma once

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// The grid frame measures in cells: cell (x, y) is the unit square with its lower-left corner at (x, y).
struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
};

constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }

/// Baseline x86-64 has no rounding instruction, so std::floor is several times slower.
constexpr int floor_to_int(double value) {
  const int truncated = static_cast<int>(value);
  return truncated - static_cast<int>(value < truncated);
}

constexpr Cell cell_at(Vec2 point) { return {floor_to_int(point.x), floor_to_int(point.y)}; }
constexpr Vec2 corner_of(Cell cell) { return {static_cast<double>(cell.x), static_cast<double>(cell.y)}; }
constexpr Vec2 centre_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }
constexpr Box square_of(Cell cell) { return {corner_of(cell), {cell.x + 1.0, cell.y + 1.0}}; }

/// The cells from `low` up to, but without, `high`.
struct CellRange {
  Cell low;
  Cell high;

  [[nodiscard]] bool empty() const { return low.x >= high.x || low.y >= high.y; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= low.x && cell.x < high.x && cell.y >= low.y && cell.y < high.y;
  }
  [[nodiscard]] CellRange grown(int cells) const {
    return {low - Cell{cells, cells}, high + Cell{cells, cells}};
  }
  [[nodiscard]] CellRange within(const CellRange& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
};

/// Where a grid lies in the map frame, which measures in metres.
class GridFrame {
 public:
  /// `origin` is the pose of the grid's lower-left corner. Throws InputError on an unusable value.
  explicit GridFrame(double resolution = 1, Pose2 origin = {});

  [[nodiscard]] double resolution() const { return resolution_; }
  [[nodiscard]] const Pose2& origin() const { return origin_; }
  [[nodiscard]] Vec2 map_from_grid(Vec2 point) const {
    return origin_.position + resolution_ * rotated(point, x_axis_);
  }
  [[nodiscard]] Polyline all_in_map(Polyline points) const;
  [[nodiscard]] Vec2 grid_from_map(Vec2 point) const {
    return rotated(point - origin_.position, {x_axis_.x, -x_axis_.y}) / resolution_;
  }
  /// The same lattice, counted from `corner`.
  [[nodiscard]] GridFrame starting_at(Cell corner) const {
    return GridFrame(resolution_, {map_from_grid(corner_of(corner)), origin_.heading});
  }

 private:
  double resolution_;
  Pose2 origin_;
  Vec2 x_axis_;
};

}  // namespace wayfield

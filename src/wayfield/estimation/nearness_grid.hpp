#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>

#include "wayfield/estimation/surface_points.hpp"
#include "wayfield/maps/cell.hpp"

namespace wayfield {

/// A byte for each cell of a box, which says how near a surface is. Its outermost cells are 0.
class NearnessGrid {
 public:
  /// A kernel may read this many bytes past the last cell.
  static constexpr int kSlack = 64;

  /// `value` takes a distance, never rises, and counts as 0 from `reach` on.
  NearnessGrid(std::span<const SurfacePoint> surfaces, const Box& bounds, double cell_size, double reach,
               const std::function<std::uint8_t(double)>& value);

  [[nodiscard]] const GridFrame& frame() const { return frame_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] const std::uint8_t* row(int y) const { return &cells_[static_cast<std::size_t>(y) * width_]; }

 private:
  GridFrame frame_;
  int width_;
  int height_;
  /// From calloc, so that open ground takes no memory.
  std::unique_ptr<std::uint8_t[], decltype(&std::free)> cells_;
};

}  // namespace wayfield

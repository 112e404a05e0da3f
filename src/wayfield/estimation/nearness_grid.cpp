#include "wayfield/estimation/nearness_grid.hpp"

#include <array>

namespace wayfield {

NearnessGrid::NearnessGrid(std::span<const SurfacePoint> surfaces, const Box& bounds, double cell_size,
                           double reach, const std::function<std::uint8_t(double)>& value)
    : frame_(cell_size, {bounds.low - Vec2{cell_size, cell_size}}),
      width_(static_cast<int>((bounds.high.x - bounds.low.x) / cell_size) + 3),
      height_(static_cast<int>((bounds.high.y - bounds.low.y) / cell_size) + 3),
      cells_(static_cast<std::uint8_t*>(std::calloc(static_cast<std::size_t>(width_) * height_ + kSlack, 1)),
             &std::free) {
  if (!cells_) throw std::bad_alloc();
  constexpr int kLevels = 256;
  std::array<std::uint8_t, kLevels + 1> by_square{};
  for (int level = 0; level < kLevels; ++level)
    by_square[level] = value(reach * std::sqrt((level + 0.5) / kLevels));
  const double radius = reach / cell_size;
  const double levels_per_square = kLevels / squared(radius);
  const CellRange inner = CellRange{{}, {width_, height_}}.grown(-1);
  for (const SurfacePoint& surface : surfaces) {
    const Vec2 point = frame_.grid_from_map(surface.position);
    const CellRange near = CellRange{cell_at(point - Vec2{radius - 0.5, radius - 0.5}),
                                     cell_at(point + Vec2{radius + 0.5, radius + 0.5})}
                               .within(inner);
    for (int y = near.low.y; y < near.high.y; ++y) {
      for (int x = near.low.x; x < near.high.x; ++x) {
        const auto level = static_cast<int>(levels_per_square * squared_norm(centre_of({x, y}) - point));
        std::uint8_t& cell = cells_[static_cast<std::size_t>(y) * width_ + x];
        cell = std::max(cell, by_square[std::min(level, kLevels)]);
      }
    }
  }
}

}  // namespace wayfield

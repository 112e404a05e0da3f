#include "wayfield/report/map_overview.hpp"

#include <array>
#include <cstring>

namespace wayfield {
namespace {

void add_corners(const CellRange& cells, std::vector<Vec2>& points) {
  for (const int x : {cells.low.x, cells.high.x}) {
    for (const int y : {cells.low.y, cells.high.y}) points.push_back(corner_of({x, y}));
  }
}

Box bounds_in_map_frame(const GridFrame& frame, std::vector<Vec2> grid_points) {
  for (Vec2& point : grid_points) point = frame.map_from_grid(point);
  return bounds_of(grid_points);
}

}  // namespace

KnownPart known_part_of(const OccupancyGrid& map) {
  const auto is_known = [](Occupancy cell) { return cell != Occupancy::kUnknown; };
  const std::vector<Occupancy> unknown_row(map.width(), Occupancy::kUnknown);
  std::vector<Vec2> corners;
  for (int y = 0; y < map.height(); ++y) {
    const auto row = map.row(y);
    if (std::memcmp(row.data(), unknown_row.data(), row.size()) == 0) continue;
    const auto first = std::ranges::find_if(row, is_known) - row.begin();
    const auto end = std::find_if(row.rbegin(), row.rend(), is_known).base() - row.begin();
    add_corners({{static_cast<int>(first), y}, {static_cast<int>(end), y + 1}}, corners);
  }
  if (corners.empty()) add_corners(map.cells(), corners);
  const Box cells = bounds_of(corners);
  return {{cell_at(cells.low), cell_at(cells.high)}, bounds_in_map_frame(map.frame(), std::move(corners))};
}

Box bounds_to_show(const OccupancyGrid& map, const KnownPart& known, std::span<const Vec2> points) {
  std::vector<Vec2> corners;
  add_corners(map.cells().grown(2 * std::max(map.width(), map.height())), corners);
  const Box near = bounds_in_map_frame(map.frame(), std::move(corners));
  Box bounds = known.bounds;
  for (const Vec2 point : points) {
    if (near.closest_to(point) == point) bounds = bounds_of(std::array{bounds.low, bounds.high, point});
  }
  return bounds;
}

ShrunkRows::ShrunkRows(const OccupancyGrid& map, const CellRange& cells, int block_side)
    : map_(map),
      cells_(cells),
      block_side_(block_side),
      width_((cells.high.x - cells.low.x + block_side - 1) / block_side),
      height_((cells.high.y - cells.low.y + block_side - 1) / block_side),
      worst_(static_cast<std::size_t>(width_) * block_side) {}

std::span<const Occupancy> ShrunkRows::row(int y) {
  const auto cells_in = [&](int map_y) {
    return map_.row(map_y).subspan(cells_.low.x, cells_.high.x - cells_.low.x);
  };
  const int low_y = cells_.low.y + y * block_side_;
  if (block_side_ == 1) return cells_in(low_y);

  // Down the columns first, since that pass sees every cell and vectorises.
  std::ranges::fill(worst_, Occupancy::kFree);
  for (int map_y = low_y; map_y < std::min(low_y + block_side_, cells_.high.y); ++map_y) {
    std::ranges::transform(cells_in(map_y), worst_, worst_.begin(),
                           [](Occupancy a, Occupancy b) { return std::max(a, b); });
  }
  const std::span worst(worst_);
  const std::size_t side = block_side_;
  const std::span blocks = worst.first(width_);
  for (std::size_t x = 0; x < blocks.size(); ++x) blocks[x] = std::ranges::max(worst.subspan(x * side, side));
  return blocks;
}

}  // namespace wayfield

#include "wayfield/report/map_overview.hpp"

#include <array>
#include <cstring>
#include <numeric>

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

Occupancy worse_of(Occupancy a, Occupancy b) { return a < b ? b : a; }

void keep_worse(std::span<const Occupancy> cells, Occupancy* worst) {
  for (std::size_t x = 0; x < cells.size(); ++x) worst[x] = worse_of(worst[x], cells[x]);
}

void take_worst(const Occupancy* cells, std::size_t block_side, std::span<Occupancy> blocks) {
  for (Occupancy& block : blocks) {
    block = std::accumulate(cells + 1, cells + block_side, *cells, worse_of);
    cells += block_side;
  }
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

OccupancyGrid shrunk(const OccupancyGrid& map, const CellRange& cells, int block_side) {
  const Cell size = cells.high - cells.low;
  OccupancyGrid blocks((size.x + block_side - 1) / block_side, (size.y + block_side - 1) / block_side);
  std::vector<Occupancy> worst(static_cast<std::size_t>(blocks.width()) * block_side);
  for (int y = 0; y < blocks.height(); ++y) {
    // Down the columns first, since that pass sees every cell and vectorises.
    std::ranges::fill(worst, Occupancy::kFree);
    const int low_y = cells.low.y + y * block_side;
    for (int map_y = low_y; map_y < std::min(low_y + block_side, cells.high.y); ++map_y) {
      keep_worse(map.row(map_y).subspan(cells.low.x, size.x), worst.data());
    }
    // Halving, which is most of the work, vectorises once the compiler sees the constant.
    if (block_side == 2) {
      take_worst(worst.data(), 2, blocks.row(y));
    } else {
      take_worst(worst.data(), block_side, blocks.row(y));
    }
  }
  return blocks;
}

}  // namespace wayfield

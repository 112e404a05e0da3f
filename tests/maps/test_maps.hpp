#pragma once

#include <random>

#include "wayfield/maps/occupancy_grid.hpp"

// Seeded maps, and brute-force answers that use none of the code under test.
namespace wayfield::test {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  int integer(int low, int high) { return std::uniform_int_distribution<int>(low, high)(engine_); }
  double real(double low, double high) { return std::uniform_real_distribution<double>(low, high)(engine_); }
  Vec2 point_on(const OccupancyGrid& map) { return {real(0, map.width()), real(0, map.height())}; }

 private:
  std::mt19937 engine_;
};

inline void fill(OccupancyGrid& map, CellRange range, Occupancy value = Occupancy::kOccupied) {
  range = range.within(map.cells());
  for (int y = range.low.y; y < range.high.y; ++y) {
    for (int x = range.low.x; x < range.high.x; ++x) map[{x, y}] = value;
  }
}

/// Specks, boxes and slanted walls, at 1 m a cell.
inline OccupancyGrid cluttered_map(Dice& dice, int width, int height, int things) {
  OccupancyGrid map(width, height);
  for (int i = 0; i < things; ++i) {
    const Cell at = cell_at(dice.point_on(map));
    const int kind = dice.integer(0, 3);
    if (kind <= 1) map[at] = Occupancy::kOccupied;
    if (kind == 2) fill(map, {at, at + Cell{dice.integer(1, 9), dice.integer(1, 9)}});
    if (kind != 3) continue;
    const Vec2 along = direction(dice.real(0, 2 * kPi));
    for (int step = dice.integer(5, 70); step > 0; --step) {
      const Cell cell = cell_at(centre_of(at) + 0.5 * step * along);
      fill(map, {cell, cell + Cell{1, 1}});
    }
  }
  return map;
}

/// With the ring of cells round the map.
inline std::vector<Cell> blocked_cells(const OccupancyGrid& map) {
  std::vector<Cell> cells;
  for (int y = -1; y <= map.height(); ++y) {
    for (int x = -1; x <= map.width(); ++x) {
      if (!map.cells().contains({x, y}) || map[{x, y}] != Occupancy::kFree) cells.push_back({x, y});
    }
  }
  return cells;
}

inline double brute_distance(const std::vector<Cell>& blocked, Vec2 point) {
  double best = kInfinity;
  for (const Cell cell : blocked) {
    const double dx = std::max(std::abs(point.x - cell.x - 0.5) - 0.5, 0.0);
    const double dy = std::max(std::abs(point.y - cell.y - 0.5) - 0.5, 0.0);
    best = std::min(best, dx * dx + dy * dy);
  }
  return std::sqrt(best);
}

/// Up to `step / 2` too high.
inline double sampled_distance(const std::vector<Cell>& blocked, Vec2 from, Vec2 to, double step) {
  const int samples = 1 + static_cast<int>(distance(from, to) / step);
  double best = kInfinity;
  for (int i = 0; i <= samples; ++i)
    best = std::min(best, brute_distance(blocked, between(from, to, 1.0 * i / samples)));
  return best;
}

/// From points on the outline of a polygon.
inline double sampled_distance(const std::vector<Cell>& blocked, const Polygon& outline, double step) {
  double best = kInfinity;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    best = std::min(best, sampled_distance(blocked, outline[i], outline[(i + 1) % outline.size()], step));
  }
  return best;
}

}  // namespace wayfield::test

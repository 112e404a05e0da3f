#include "bench/measure/path_quality.hpp"

#include <array>

namespace wayfield::bench {
namespace {

/// The change of heading at each corner.
std::vector<double> bends_of(std::span<const Vec2> path) {
  constexpr double kShortestLeg = 1e-9;  // m; a pivot repeats its position
  std::vector<double> bends;
  Vec2 previous;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 leg = path[i] - path[i - 1];
    if (norm(leg) < kShortestLeg) continue;
    if (previous != Vec2{}) bends.push_back(angle_between(previous, leg));
    previous = leg;
  }
  return bends;
}

}  // namespace

Turning turning_of(std::span<const Vec2> path, double least_swing) {
  Turning turning;
  double heading = 0;
  // The extremes of the heading since the present turn was counted.
  double leftmost = 0;
  double rightmost = 0;
  int side = 0;
  for (const double bend : bends_of(path)) {
    turning.total += std::abs(bend);
    heading += bend;
    leftmost = std::max(leftmost, heading);
    rightmost = std::min(rightmost, heading);
    const bool turns_left = side <= 0 && heading - rightmost >= least_swing;
    const bool turns_right = side >= 0 && leftmost - heading >= least_swing;
    if (turns_left || turns_right) {
      ++turning.turns;
      side = turns_left ? 1 : -1;
      leftmost = rightmost = heading;
    }
  }
  return turning;
}

double distance_to_blocked(const OccupancyGrid& map, std::span<const Vec2> path, double limit) {
  const GridFrame& frame = map.frame();
  double least = limit / frame.resolution();
  for (std::size_t i = 1; i < path.size(); ++i) {
    const std::array ends{frame.grid_from_map(path[i - 1]), frame.grid_from_map(path[i])};
    const Box bounds = bounds_of(ends);
    const CellRange nearby =
        CellRange{cell_at(bounds.low), cell_at(bounds.high)}.grown(floor_to_int(least) + 2);
    for (int y = nearby.low.y; y < nearby.high.y; ++y) {
      for (int x = nearby.low.x; x < nearby.high.x; ++x) {
        if (map.cells().contains({x, y}) && map[{x, y}] == Occupancy::kFree) continue;
        const Segment link = shortest_link(Segment{ends[0], ends[1]}, square_of({x, y}));
        least = std::min(least, distance(link.from, link.to));
      }
    }
  }
  return least * frame.resolution();
}

}  // namespace wayfield::bench

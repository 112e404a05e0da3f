#include "wayfield/planning/jump_search.hpp"

#include <gtest/gtest.h>

#include <map>

#include "maps/test_maps.hpp"
#include "wayfield/planning/density_search.hpp"

namespace wayfield::test {
namespace {

CellSet free_cells(const OccupancyGrid& map) {
  CellSet cells(map.cells().high);
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) cells.rows.set({x, y}, map[{x, y}] == Occupancy::kFree);
  }
  cells.columns.transpose_from(cells.rows, map.cells());
  return cells;
}

/// Plain Dijkstra over all cells, indexed y * width + x.
std::vector<double> distances_from(const BitGrid& open, Cell start) {
  std::vector<double> best(static_cast<std::size_t>(open.width()) * open.height(), kInfinity);
  std::multimap<double, Cell> queue{{0, start}};
  while (!queue.empty()) {
    const auto [length, cell] = *queue.begin();
    queue.erase(queue.begin());
    double& known = best[cell.y * open.width() + cell.x];
    if (known <= length) continue;
    known = length;
    for (int i = 0; i < 9; ++i) {
      const Cell next = cell + Cell{i % 3 - 1, i / 3 - 1};
      if (open[next] && open[{next.x, cell.y}] && open[{cell.x, next.y}] &&
          best[next.y * open.width() + next.x] == kInfinity) {
        queue.emplace(length + norm(corner_of(next - cell)), next);
      }
    }
  }
  return best;
}

Cell open_cell(Dice& dice, const OccupancyGrid& map) {
  for (;;) {
    const Cell cell = cell_at(dice.point_on(map));
    if (map[cell] == Occupancy::kFree) return cell;
  }
}

TEST(JumpSearch, IsAsShortAsDijkstra) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    Dice dice(seed);
    const OccupancyGrid map =
        cluttered_map(dice, dice.integer(30, 600), dice.integer(30, 140), dice.integer(0, 300));
    const CellSet open = free_cells(map);
    const Cell start = open_cell(dice, map);
    const auto shortest = distances_from(open.rows, start);
    for (int query = 0; query < 40; ++query) {
      const Cell goal = open_cell(dice, map);
      const double expected = shortest[goal.y * map.width() + goal.x];
      const Polyline line = search_jump_points(open, start, goal).line;
      ASSERT_EQ(line.empty(), expected == kInfinity) << "seed " << seed;
      if (line.empty()) continue;
      ASSERT_NEAR(length_of(line), expected, 1e-4 * expected) << "seed " << seed;
      ASSERT_EQ(line.front(), centre_of(start));
      ASSERT_EQ(line.back(), centre_of(goal));
      ASSERT_TRUE(expected < 2 || search_jump_points(open, start, goal, expected - 1).line.empty());
    }
  }
}

TEST(JumpSearch, GivesUpSoonOnAGoalThatIsWalledIn) {
  Dice dice(3);
  OccupancyGrid map = cluttered_map(dice, 1000, 1000, 5000);
  fill(map, {{900, 900}, {910, 910}});
  map[{905, 905}] = map[{10, 10}] = Occupancy::kFree;
  const GridRoute route = search_jump_points(free_cells(map), {10, 10}, {905, 905});
  EXPECT_TRUE(route.line.empty());
  EXPECT_LT(route.expanded_nodes, 500);
}

TEST(DensitySearch, IsGreedyButKeepsItsBound) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Dice dice(seed);
    const OccupancyGrid map = cluttered_map(dice, 100, 100, seed == 0 ? 0 : 30);
    const CellSet open = free_cells(map);
    const Cell start = open_cell(dice, map);
    const Cell goal = open_cell(dice, map);
    const double shortest = distances_from(open.rows, start)[goal.y * map.width() + goal.x];
    const GridRoute route = search_by_density(open.rows, open.rows, start, goal, 4, 1.25 * shortest);
    EXPECT_LE(length_of(route.line), 1.2501 * shortest);
    // On the empty map, where the published weight is infinite, it walks straight there.
    if (seed == 0) {
      EXPECT_EQ(route.expanded_nodes, 1 + std::max(std::abs(goal.x - start.x), std::abs(goal.y - start.y)));
    }
  }
}

}  // namespace
}  // namespace wayfield::test

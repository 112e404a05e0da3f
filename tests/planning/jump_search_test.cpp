#include "wayfield/planning/jump_search.hpp"

#include <gtest/gtest.h>

#include <map>

#include "maps/test_maps.hpp"
#include "support/seeds.hpp"
#include "wayfield/core/polyline.hpp"
#include "wayfield/planning/block_search.hpp"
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

/// Round crowns, which leave gaps of every width.
OccupancyGrid grove(Dice& dice, int width, int height, int trees) {
  OccupancyGrid map(width, height);
  for (int i = 0; i < trees; ++i) {
    const Cell trunk = cell_at(dice.point_on(map));
    const int radius = dice.integer(4, 14);
    for (int y = -radius; y <= radius; ++y) {
      const int half = static_cast<int>(std::sqrt(radius * radius - y * y));
      fill(map, {trunk + Cell{-half, y}, trunk + Cell{half + 1, y + 1}});
    }
  }
  return map;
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

TEST(BlockSearch, FindsWhatDijkstraDoesAndNearlyAsShort) {
  for (unsigned seed = 0; seed < seeds(3); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const OccupancyGrid map = grove(dice, dice.integer(400, 500), dice.integer(300, 400), 170);
    const DistanceField field(map);
    const double radius = dice.real(3, 5);
    const OpenCells open(field, radius, radius);
    const BitGrid& cells = open.safe().cells.rows;
    const auto any_open_cell = [&] {
      for (;;) {
        if (const Cell cell = cell_at(dice.point_on(map)); cells[cell]) return cell;
      }
    };
    const Cell start = any_open_cell();
    const auto shortest = distances_from(cells, start);
    for (int query = 0; query < 60; ++query) {
      const Cell goal = any_open_cell();
      const double expected = shortest[goal.y * map.width() + goal.x];
      const Polyline line = search_by_blocks(open.safe(), start, goal).line;
      ASSERT_EQ(line.empty(), expected == kInfinity);
      if (line.empty()) continue;
      ASSERT_LE(length_of(line), 1.1 * expected);
      ASSERT_EQ(line.front(), centre_of(start));
      ASSERT_EQ(line.back(), centre_of(goal));
      const MeasuredPolyline measured(line);
      for (int step = 0; step < measured.length(); ++step) ASSERT_TRUE(cells[cell_at(measured.at(step))]);
    }
  }
}

TEST(BlockSearch, ABlockIsOpenIfAnyOfItsCellsIsAlsoAfterAnUpdate) {
  Dice dice(1);
  DistanceField field(grove(dice, 333, 270, 60));
  OpenCells open(field, 3, 3);
  for (int change = 0; change < 20; ++change) {
    const Cell cell{dice.integer(0, 332), dice.integer(0, 269)};
    open.update(field, field.update(std::array{CellChange{cell}}));
  }
  CellSet expected({84, 68});
  for (int y = 0; y < 270; ++y) {
    for (int x = 0; x < 333; ++x) {
      if (open.safe().cells.rows[{x, y}]) expected.rows.set({x / 4, y / 4}, true);
    }
  }
  for (int y = 0; y <= 68; ++y) {
    for (int x = 0; x <= 84; ++x) {
      ASSERT_EQ((open.safe().blocks.rows[{x, y}]), (expected.rows[{x, y}]));
      ASSERT_EQ((open.safe().blocks.columns[{y, x}]), (expected.rows[{x, y}]));
    }
  }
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

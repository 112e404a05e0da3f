#include "wayfield/maps/distance_field.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "maps/test_maps.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield::test {
namespace {

std::vector<Cell> all_nearest(const DistanceField& field) {
  std::vector<Cell> nearest;
  const CellRange range = field.cells().grown(1);
  for (int y = range.low.y; y < range.high.y; ++y) {
    for (int x = range.low.x; x < range.high.x; ++x) nearest.push_back(field.nearest_blocked({x, y}));
  }
  return nearest;
}

TEST(DistanceField, MatchesBruteForce) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const int width = seed < 6 ? std::array{1, 16, 63, 64, 65, 128}[seed] : dice.integer(1, 150);
    const OccupancyGrid map = cluttered_map(dice, width, dice.integer(1, 90), dice.integer(0, 25));
    const DistanceField field(map);
    const auto blocked = blocked_cells(map);
    for (int y = -1; y <= map.height(); ++y) {
      for (int x = -1; x <= map.width(); ++x) {
        ASSERT_DOUBLE_EQ(field.distance({x, y}), brute_distance(blocked, centre_of({x, y})))
            << "seed " << seed;
        ASSERT_FALSE(field.free_cells()[field.nearest_blocked({x, y})]);
      }
    }
  }
}

TEST(DistanceField, IsExactAcrossTheWidestMap) {
  OccupancyGrid map(OccupancyGrid::kMaxSide, 301);
  map[{15'000, 150}] = Occupancy::kOccupied;
  const DistanceField field(map);
  EXPECT_EQ(field.distance({9'000, 150}), 150.5);
  EXPECT_EQ(field.distance({15'100, 150}), 99.5);
  EXPECT_EQ(field.distance({19'990, 150}), 9.5);
}

TEST(DistanceField, IsTheSameOnEveryVectorTargetAndThreadCount) {
  Dice dice(1);
  const OccupancyGrid map = cluttered_map(dice, 900, 700, 120);
  set_thread_limit(1);
  const auto expected = all_nearest(DistanceField(map));
  set_thread_limit(0);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const DistanceField field(map);
    EXPECT_TRUE(all_nearest(field) == expected) << hwy::TargetName(target);

    BitGrid clear(map.width(), map.height());
    for (int y = 0; y < map.height(); y += 7) {
      field.select_clear(y, 0, 15, std::array{DistanceField::clear_by(7.5, clear.row(y))});
      for (int x = 0; x < map.width(); ++x) ASSERT_EQ((clear[{x, y}]), field.distance({x, y}) >= 7.5);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(DistanceField, UpdatesEqualARebuild) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    OccupancyGrid map =
        cluttered_map(dice, dice.integer(20, 330), dice.integer(20, 200), dice.integer(0, 80));
    DistanceField field(map);
    for (int round = 0; round < 15; ++round) {
      const bool block = dice.integer(0, 1) == 1;
      const Cell near =
          block ? cell_at(dice.point_on(map)) : field.nearest_blocked(cell_at(dice.point_on(map)));
      std::vector<CellChange> changes;
      for (int i = 0; i < 1 + round % 4 * 8; ++i) {
        const Cell cell = i == 0 ? near : near + Cell{dice.integer(-3, 3), dice.integer(-3, 3)};
        if (!map.cells().contains(cell)) continue;
        changes.push_back({cell, block});
        map[cell] = block ? Occupancy::kOccupied : Occupancy::kFree;
      }
      if (round % 2 == 0) {
        field.update(changes);
      } else {
        for (field.begin_update(changes); field.is_updating();) field.go_on_updating(dice.integer(0, 3000));
      }
      ASSERT_TRUE(all_nearest(field) == all_nearest(DistanceField(map)))
          << "seed " << seed << " round " << round;
    }
  }
}

TEST(DistanceField, AnUpdateStaysNearTheChange) {
  OccupancyGrid map(1000, 1000);
  for (int y = 0; y < 1000; y += 20) {
    for (int x = 0; x < 1000; x += 20) map[{x, y}] = Occupancy::kOccupied;
  }
  DistanceField field(map);
  const std::array changes{CellChange{{510, 510}}};
  const CellRange reach = field.update(changes);
  EXPECT_TRUE(reach.contains({510, 510}));
  EXPECT_LT(reach.high.x - reach.low.x, 60);
  EXPECT_LT(reach.high.y - reach.low.y, 60);
  EXPECT_TRUE(field.update(changes).empty());
}

}  // namespace
}  // namespace wayfield::test

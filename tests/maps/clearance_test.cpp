#include "wayfield/maps/clearance.hpp"

#include <gtest/gtest.h>

#include "maps/test_maps.hpp"

namespace wayfield::test {
namespace {

TEST(Clearance, OfPointsAndSegmentsMatchesBruteForce) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    const OccupancyGrid map = cluttered_map(dice, 80, 60, dice.integer(0, 12));
    const DistanceField field(map);
    const auto blocked = blocked_cells(map);
    for (int i = 0; i < 60; ++i) {
      const Vec2 from = dice.point_on(map);
      ASSERT_NEAR(clearance_of(field, from), brute_distance(blocked, from), 1e-9);

      Vec2 to = between(from, dice.point_on(map), dice.real(0, 0.5));
      if (i % 6 == 0) to.y = from.y;
      if (i % 6 == 1) to.x = from.x;
      const double exact = clearance_of(field, {from, to}, kInfinity);
      const double sampled = sampled_distance(blocked, from, to, 0.02);
      ASSERT_LE(exact, sampled + 1e-9) << "seed " << seed;
      ASSERT_GE(exact, sampled - 0.01) << "seed " << seed;
      ASSERT_FALSE(is_clear(field, {from, to}, exact + 1e-5));
      ASSERT_EQ(is_clear(field, {from, to}, std::max(exact, 1e-5)), exact > 1e-5);
    }
  }
}

TEST(Clearance, ALineCannotSlipBetweenDiagonalCells) {
  OccupancyGrid map(4, 4);
  map[{1, 2}] = map[{2, 1}] = Occupancy::kOccupied;
  EXPECT_FALSE(is_clear(DistanceField(map), {{0.5, 0.5}, {3.5, 3.5}}, 1e-3));
}

TEST(Clearance, IsZeroOffTheMap) {
  const DistanceField field(OccupancyGrid(10, 10));
  EXPECT_EQ(clearance_of(field, {{5, 5}, {5, 1e300}}, 3), 0);
  EXPECT_EQ(clearance_of(field, Vec2{-4, 5}), 0);
}

TEST(Clearance, APivotSweepsTheCornerPastACellThatBothEndsMiss) {
  OccupancyGrid map(60, 60);
  map[{36, 29}] = Occupancy::kOccupied;
  const DistanceField field(map);
  const Footprint hull = Footprint::polygon({{4, 3}, {-4, 3}, {-4, -3}, {4, -3}});
  const Pose2 east{{30, 29.5}, 0};
  const Pose2 north{east.position, kPi / 2};
  EXPECT_DOUBLE_EQ(swept_clearance(field, hull, east, east, kInfinity), 2);
  EXPECT_NEAR(swept_clearance(field, hull, north, north, kInfinity), 3, 1e-9);
  const double swept = swept_clearance(field, hull, east, north, kInfinity);
  EXPECT_LE(swept, 1 + 1e-9);
  EXPECT_GE(swept, 1 - 1e-3);
}

TEST(Clearance, SeesACellUnderTheHull) {
  OccupancyGrid map(60, 60);
  map[{32, 30}] = Occupancy::kOccupied;
  const Footprint hull = Footprint::polygon({{8, 6}, {-8, 6}, {-8, -6}, {8, -6}});
  EXPECT_EQ(swept_clearance(DistanceField(map), hull, {{30, 30}}, {{30, 30}}, kInfinity), 0);
}

TEST(Clearance, OfASweptConcavePolygonMatchesBruteForce) {
  const Footprint hull = Footprint::polygon({{5, 2}, {-2, 2}, {-2, -2}, {5, -2}, {1, 0}});
  int compared = 0;
  for (unsigned seed = 0; seed < 80; ++seed) {
    Dice dice(seed);
    const OccupancyGrid map = cluttered_map(dice, 40, 40, 4);
    const Pose2 from{{dice.real(10, 30), dice.real(10, 30)}, dice.real(-3, 3)};
    const Pose2 to{from.position + Vec2{dice.real(-3, 3), dice.real(-3, 3)}, from.heading + dice.real(-1, 1)};
    const double exact = swept_clearance(DistanceField(map), hull, from, to, kInfinity);
    if (exact == 0) continue;
    ++compared;
    const auto blocked = blocked_cells(map);
    double sampled = kInfinity;
    for (int i = 0; i <= 100; ++i) {
      const Pose2 pose{between(from.position, to.position, i / 100.0),
                       std::lerp(from.heading, to.heading, i / 100.0)};
      sampled = std::min(sampled, sampled_distance(blocked, hull.corners_at(pose), 0.1));
    }
    EXPECT_LE(exact, sampled + 1e-9) << "seed " << seed;
    EXPECT_GE(exact, sampled - 0.1) << "seed " << seed;
  }
  EXPECT_GT(compared, 30);
}

}  // namespace
}  // namespace wayfield::test

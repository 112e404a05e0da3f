#include "wayfield/maps/ray_cast.hpp"

#include <gtest/gtest.h>

#include "maps/test_maps.hpp"

namespace wayfield::test {
namespace {

double cast_ray(const DistanceField& field, Vec2 origin, Vec2 along, double limit) {
  double range = -1;
  cast_fan(field, {origin, {&along, 1}}, limit, {&range, 1});
  return range;
}

/// Clips the ray against every blocked square.
double brute_range(const std::vector<Cell>& blocked, Vec2 origin, Vec2 along, double limit) {
  double least = kInfinity;
  for (const Cell cell : blocked) {
    const auto [x_in, x_out] =
        std::minmax({(cell.x - origin.x) / along.x, (cell.x + 1 - origin.x) / along.x});
    const auto [y_in, y_out] =
        std::minmax({(cell.y - origin.y) / along.y, (cell.y + 1 - origin.y) / along.y});
    const double enters = std::max({x_in, y_in, 0.0});
    if (enters <= std::min({x_out, y_out, limit})) least = std::min(least, enters);
  }
  return least;
}

TEST(RayCast, MatchesBruteForceAloneAndInFans) {
  Dice dice(1);
  for (int trial = 0; trial < 60; ++trial) {
    const OccupancyGrid map = cluttered_map(dice, 200, 130, dice.integer(0, 40));
    const DistanceField field(map);
    const std::vector<Cell> blocked = blocked_cells(map);
    const Vec2 origin = dice.point_on(map);
    const double limit = dice.real(5, 250);
    std::vector<Vec2> rays(dice.integer(1, 700));
    const double step = dice.real(0.1, 2 * kPi) / static_cast<double>(rays.size());
    double angle = dice.real(-kPi, kPi);
    for (Vec2& ray : rays) ray = direction(angle += step);

    std::vector<double> ranges(rays.size());
    cast_fan(field, {origin, rays, step}, limit, ranges);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const double expected = std::min(brute_range(blocked, origin, rays[i], limit), 1e3);
      ASSERT_NEAR(std::min(ranges[i], 1e3), expected, 1e-9) << trial;
      ASSERT_NEAR(std::min(cast_ray(field, origin, rays[i], limit), 1e3), expected, 1e-9) << trial;
    }
  }
}

TEST(RayCast, RunsAlongTheLatticeToTheMapsEdge) {
  const DistanceField field(OccupancyGrid(30, 20));
  EXPECT_DOUBLE_EQ(cast_ray(field, {10, 5}, {1, 0}, kInfinity), 20);
  EXPECT_DOUBLE_EQ(cast_ray(field, {10, 5}, {-1, -0.0}, kInfinity), 10);
  EXPECT_DOUBLE_EQ(cast_ray(field, {10, 5}, direction(kPi / 2), kInfinity), 15);
  EXPECT_DOUBLE_EQ(cast_ray(field, {10, 5}, direction(1.5 * kPi), kInfinity), 5);
  EXPECT_EQ(cast_ray(field, {-1, 5}, {1, 0}, kInfinity), 0);
}

TEST(RayCast, DoesNotSlipThroughADiagonalWall) {
  OccupancyGrid map(20, 20);
  for (int x = 0; x < 20; ++x) map[{x, 19 - x}] = Occupancy::kOccupied;
  EXPECT_NEAR(cast_ray(DistanceField(map), {2, 2}, unit({1, 1}), 100), 8 * std::numbers::sqrt2, 1e-9);
}

}  // namespace
}  // namespace wayfield::test

#include "ros2/level_scan.hpp"

#include <gmock/gmock.h>

namespace wayfield::ros2 {
namespace {

TEST(Ros2LevelScan, TakesOutTheMotionDuringASweep) {
  const GroundVehicle vehicle = built_in_vehicle("pioneer");
  // Toward a wall that is 3 m ahead at the first beam, and 2.9 m at the last.
  LaserScanBody laser{{0, -0.5, 0.01, {}}, 0.001, 0, 8};
  for (int beam = 0; beam <= 100; ++beam)
    laser.scan.ranges.push_back(static_cast<float>((3 - 0.001 * beam) / std::cos(laser.scan.angle_of(beam))));
  const Scan scan = level_scan(laser, {vehicle, {}, 7, {1, 0}});
  EXPECT_NEAR(scan.time, 7.1, 1e-6);
  for (const int beam : {5, 50, 95})
    EXPECT_NEAR(scan.ranges[beam] * std::cos(scan.angle_of(beam)), 2.9, 0.01);
}

TEST(Ros2LevelScan, WhatIsTooNearToMeasureIsAnObstacle) {
  const GroundVehicle vehicle = built_in_vehicle("pioneer");
  LaserScanBody laser{{0, -0.5, 0.01, std::vector<float>(101, 3)}, 0, 0.45, 8};
  laser.scan.ranges[50] = -std::numeric_limits<float>::infinity();
  EXPECT_NEAR(level_scan(laser, {vehicle, {}}).ranges[50], 0.45, 0.01);
}

TEST(Ros2LevelScan, ACloudsFloorIsClearAndItsGapsAreUnmeasured) {
  const GroundVehicle vehicle = built_in_vehicle("pioneer");
  std::vector<float> points;
  for (int step = -240; step <= 240; ++step) {
    if (step > 100 && step < 140) continue;
    const Vec2 place = 2 * direction(to_radians(step / 4.0));
    points.insert(points.end(),
                  {static_cast<float>(place.x), static_cast<float>(place.y), step < 0 ? -0.5F : 0});
  }
  const PointCloudBody cloud{1,
                             points.size() / 3,
                             {{"x", 0}, {"y", 4}, {"z", 8}},
                             false,
                             12,
                             0,
                             {reinterpret_cast<const char*>(points.data()), 4 * points.size()}};
  const Scan scan = level_scan(cloud, {}, {vehicle, {}});
  const auto range_at = [&](double degrees) {
    return scan.ranges.at(std::lround((to_radians(degrees) - scan.first_angle) / scan.angle_step));
  };
  EXPECT_EQ(range_at(-30), kInfinity);
  EXPECT_NEAR(range_at(10), 2, 1e-4);
  EXPECT_TRUE(std::isnan(range_at(30)));
}

}  // namespace
}  // namespace wayfield::ros2

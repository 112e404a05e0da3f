#include "bench/workloads/missions.hpp"

#include "bench/workloads/draws.hpp"
#include "bench/workloads/generators.hpp"

namespace wayfield::bench {
namespace {

constexpr double kCell = 0.05;      // m
constexpr double kCrateSide = 0.6;  // m

Polygon square_at(Vec2 centre, double side) {
  const auto [low, high] = square_around(centre, side / 2);
  return {low, {high.x, low.y}, high, {low.x, high.y}};
}

Scenario mission_on(OccupancyGrid grid, Vec2 start, std::vector<Vec2> goals) {
  const auto map = std::make_shared<const OccupancyGrid>(std::move(grid));
  return {.vehicle = orchard_vehicle(),
          .mission = {.start = {start}, .goals = std::move(goals), .goal_tolerance = 0.3, .map = map},
          .world = map};
}

}  // namespace

GroundVehicle orchard_vehicle() {
  GroundVehicle vehicle = built_in_vehicle("tracked");
  vehicle.clearance = 0.25;
  return vehicle;
}

Scenario orchard_mission(unsigned seed) {
  Draws draws(seed);
  OccupancyGrid map = walled_field({30, 16}, kCell);
  for (const double y : {4, 8, 12}) {
    for (Vec2 trunk{5, y}; trunk.x <= 25; trunk.x += draws.between(1.5, 2)) {
      plant_tree(map, trunk, draws.between(0.08, 0.14));
    }
  }
  Scenario scenario = mission_on(std::move(map), {2.5, 6}, {{27.5, 6}, {27.5, 10}, {2.5, 10}, {2.5, 6}});
  scenario.time_limit = 200;
  for (const auto& [lane, side] : {std::pair(6.0, kCrateSide), std::pair(10.0, 0.05)}) {
    const double offset = draws.between(0.2, 0.7) + side / 2;
    scenario.polygons.push_back(square_at({draws.between(9, 15), lane + draws.sign() * offset}, side));
  }
  const double crossing = draws.between(19, 23);
  scenario.movers.push_back({{{crossing, 15}, {crossing, 1}}, draws.between(0.5, 1), 0.3});
  return scenario;
}

Scenario surprise_mission(unsigned seed) {
  Draws draws(seed);
  Scenario scenario = mission_on(walled_field({20, 12}, kCell), {4, 6}, {{16, 6}});
  scenario.vehicle.lidar->range = kSurpriseRange;
  scenario.faults.pose_noise = PoseNoise{0, 0};
  scenario.polygons = {square_at(draws.point_in({{10, 5.7}, {11, 6.3}}), kCrateSide)};
  scenario.time_limit = 12;
  return scenario;
}

}  // namespace wayfield::bench

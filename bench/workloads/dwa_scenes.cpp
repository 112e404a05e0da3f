#include "bench/workloads/dwa_scenes.hpp"

#include "bench/workloads/draws.hpp"

namespace wayfield::bench {
namespace {

Twist random_twist(const MotionLimits& limits, Draws& draws) {
  const double kind = draws.between(0, 1);
  const double turn_rate = draws.between(-1, 1) * limits.max_turn_rate;
  if (kind < 0.1) return {0, turn_rate};
  return {(kind < 0.2 ? -0.3 : 1) * draws.between(0.1, 1) * limits.max_speed, turn_rate / 2};
}

void add_surface(const GroundVehicle& vehicle, double reach, Draws& draws, std::vector<Hazard>& hazards) {
  const Vec2 outward = direction(draws.between(-kPi, kPi));
  const double nearest = vehicle.footprint.inscribed_radius() + vehicle.clearance;
  const Vec2 middle = draws.between(nearest, reach) * outward;
  const int points_each_way = static_cast<int>(draws.between(0, reach) / kHazardSpacing);
  for (int i = -points_each_way; i <= points_each_way; ++i) {
    const Vec2 point = middle + i * kHazardSpacing * left_of(outward);
    if (norm(point) <= reach && vehicle.footprint.distance_to(point) >= vehicle.clearance) {
      hazards.push_back({point, vehicle.clearance});
    }
  }
}

}  // namespace

Dwa dwa_for(const GroundVehicle& vehicle) {
  return {vehicle.footprint, vehicle.limits, 1 / vehicle.lidar->rate};
}

std::vector<DwaScene> dwa_scenes(const GroundVehicle& vehicle, int count, unsigned seed) {
  constexpr double kWorkerRadius = 0.3;  // m
  const Dwa dwa = dwa_for(vehicle);
  Draws draws(seed);
  std::vector<DwaScene> scenes(count);
  for (auto& [current, wanted, hazards] : scenes) {
    current = random_twist(vehicle.limits, draws);
    wanted = random_twist(vehicle.limits, draws);
    const double reach = dwa.reach(current) + dwa.comfort() + vehicle.clearance;
    for (int surfaces = static_cast<int>(draws.between(1, 7)); surfaces > 0; --surfaces) {
      add_surface(vehicle, reach, draws, hazards);
    }
    if (draws.between(0, 1) < 0.3) {
      const Vec2 position = (reach + kWorkerRadius) * direction(draws.between(-kPi / 2, kPi / 2));
      hazards.push_back({position, vehicle.clearance + kWorkerRadius, draws.point_in({{-1, -1}, {1, 1}})});
    }
  }
  return scenes;
}

}  // namespace wayfield::bench

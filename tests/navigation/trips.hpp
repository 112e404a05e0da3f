#pragma once

#include <gmock/gmock.h>

#include "maps/test_maps.hpp"
#include "wayfield/simulation/simulate.hpp"

// Small worlds for a Driver to be simulated in.
namespace wayfield::test {

inline constexpr double kCell = 0.05;

inline Polygon box(double left, double bottom, double right, double top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

inline void paint(OccupancyGrid& map, const Polygon& area, Occupancy value = Occupancy::kOccupied) {
  const Box bounds = bounds_of(area);
  fill(map, {cell_at(bounds.low / kCell), cell_at(bounds.high / kCell)}, value);
}

inline OccupancyGrid yard(double width, double height) {
  OccupancyGrid map(static_cast<int>(width / kCell), static_cast<int>(height / kCell), GridFrame(kCell),
                    Occupancy::kOccupied);
  fill(map, map.cells().grown(-2), Occupancy::kFree);
  return map;
}

/// 40 x 12 m, with three lanes along y = 2, 6 and 10 between two rows of posts.
inline OccupancyGrid lanes() {
  OccupancyGrid map = yard(40, 12);
  for (int post = 0; post < 16; ++post) {
    const double x = 6 + 1.8 * post;
    for (const double y : {4, 8}) paint(map, box(x - 0.1, y - 0.1, x + 0.1, y + 0.1));
  }
  return map;
}

inline Scenario trip(std::string_view vehicle, const OccupancyGrid& map, Pose2 start,
                     std::vector<Vec2> goals) {
  const auto shared = std::make_shared<const OccupancyGrid>(map);
  return {.vehicle = built_in_vehicle(vehicle),
          .mission = {.start = start, .goals = std::move(goals), .map = shared},
          .world = shared,
          .time_limit = 200};
}

inline Run drive(const Scenario& scenario, std::uint64_t seed = 0) {
  return simulate(scenario, {.seed = seed, .keep_frames = true});
}

inline bool ever(const Run& run, const std::function<bool(const Frame&)>& holds) {
  return std::ranges::any_of(run.frames, holds);
}

inline Scenario by_flow(Scenario scenario) {
  scenario.mission.controller = Controller::kFlow;
  return scenario;
}

}  // namespace wayfield::test

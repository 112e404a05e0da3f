#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "wayfield/simulation/simulate.hpp"

namespace wayfield::test {

/// Software that does what a test tells it.
struct Scripted : VehicleSoftware {
  explicit Scripted(std::function<Decision(const Senses&)> what) : script(std::move(what)) {}

  Decision step(const Senses& senses) override { return script(senses); }
  [[nodiscard]] std::span<const PathPoint> route() const override { return path; }
  [[nodiscard]] int routes_planned() const override { return plans; }

  std::function<Decision(const Senses&)> script;
  Path path;
  int plans = 0;
};

/// Holds one command, and claims to have arrived at `until`.
inline Scripted holding(Twist command, double until) {
  return Scripted([=](const Senses& senses) {
    return Decision{command, senses.time < until ? DriverState::kDriving : DriverState::kArrived};
  });
}

/// A hull of 1 by 0.5 m on an empty plane, at the origin and facing a goal 5 m along +x. Its sensors are
/// perfect. Told to go at full speed, it is at x = t - 0.6 from t = 1.1 on.
inline Scenario open_plane() {
  return {
      .vehicle = {.footprint = Footprint::polygon({{0.5, 0.25}, {-0.5, 0.25}, {-0.5, -0.25}, {0.5, -0.25}}),
                  .limits = {1, 1, 1, 2},
                  .lidar = Lidar{10, kPi, 181, 10, 0}},
      .mission = {.start = {}, .goals = {{5, 0}}},
      .faults = {.pose_noise = PoseNoise{0, 0}, .dropout_share = 0, .odometry_slip = 0}};
}

inline Run run_holding(const Scenario& scenario, Twist command, double until,
                       const RunOptions& options = {}) {
  Scripted software = holding(command, until);
  return simulate(scenario, software, options);
}

inline Polygon rectangle(Vec2 low, Vec2 high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

/// From (-2, -3) to (10, 3) at 0.1 m a cell, with `value` from (3, `y`) to (4, 3).
inline std::shared_ptr<OccupancyGrid> yard_with_block(double y, Occupancy value) {
  auto map = std::make_shared<OccupancyGrid>(120, 60, GridFrame(0.1, {{-2, -3}}));
  for (auto row = static_cast<int>(std::lround(10 * y + 30)); row < 60; ++row) {
    std::ranges::fill(map->row(row).subspan(50, 10), value);
  }
  return map;
}

}  // namespace wayfield::test

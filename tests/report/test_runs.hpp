#pragma once

#include "report/test_maps.hpp"
#include "wayfield/report/drive_report.hpp"

namespace wayfield {

/// In two_rooms(), with a crate 1 m wide on no map, centred on (6, 2).
inline Scenario errand() {
  const auto map = std::make_shared<const OccupancyGrid>(two_rooms());
  return {.vehicle = built_in_vehicle("pioneer"),
          .mission = {.start = {{2, 5}}, .goals = {{12, 5}, {18, 5}}, .map = map},
          .world = map,
          .polygons = {{{5.5, 1.5}, {6.5, 1.5}, {6.5, 2.5}, {5.5, 2.5}}},
          .movers = {{{{15, 1}, {15, 9}}, 0.2, 0.3}}};
}

/// From (2, 5) to (18, 5) in 32 s. Its one echo is 3 m to the left, but for an outage from 20 to 24 s.
inline Run straight_run() {
  Run run{.seed = 7,
          .scores = {.goals_reached = 2, .duration = 32, .energy = 7200, .static_clearance = 0.74}};
  const Scan scan{0, -kPi / 2, kPi / 2, {NAN, INFINITY, 3}};
  run.routes = {{{2, 5}, {18, 5}}};
  for (int i = 0; i <= 320; ++i) {
    const double time = i / 10.0;
    const Pose2 pose{{2 + time / 2, 5}};
    const Mover worker{{15, 1 + 0.2 * time}, {0, 0.2}, 0.3};
    Frame& frame = run.frames.emplace_back();
    frame.time = time;
    frame.pose = frame.believed_pose = pose;
    frame.twist = {0.5};
    frame.route = 0;
    frame.chosen_arc = {pose.position, pose.position + Vec2{1, 0}};
    frame.tracked_movers = frame.true_movers = {worker};
    frame.goals_reached = time < 20 ? 0 : 1;
    frame.clearance = 1 + time / 10;
    frame.lateral_error = time / 1000;
    frame.step_ms = 0.25;
    if (time >= 20 && time < 24) {
      frame.state = DriverState::kWaiting;
      frame.reason = "no scans are coming";
    } else {
      frame.scan = scan;
    }
  }
  return run;
}

}  // namespace wayfield

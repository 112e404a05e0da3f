#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wayfield/navigation/driver.hpp"

namespace wayfield {

enum class Outcome : std::uint8_t {
  kArrived,     ///< The only success: the true position visited every goal, in order and in time.
  kMissedGoal,  ///< The vehicle believed that it had arrived.
  kGaveUp,
  kContact,
  kKeepOut,  ///< The hull entered a keep-out zone.
  kTimeLimit,
};

/// "arrived", "missed_goal", "gave_up", "contact", "keep_out" or "time_limit".
std::string_view to_string(Outcome outcome);

/// All are of the true hull and the true motion. A clearance is infinite if there was nothing to measure.
struct Scores {
  std::size_t goals_reached = 0;
  double duration = 0;                    ///< s
  double length = 0;                      ///< m
  double turning = 0;                     ///< rad, left and right added up
  double waiting = 0;                     ///< s in DriverState::kWaiting
  double energy = 0;                      ///< J, by the scenario's EnergyModel
  double static_clearance = kInfinity;    ///< m; the least to anything fixed
  double mover_clearance = kInfinity;     ///< m; the least to any mover
  double approach_clearance = kInfinity;  ///< m; the least to a mover while moving toward it
  double lateral_error_mean = 0;          ///< m from the route being followed
  double lateral_error_max = 0;           ///< m
  double pose_error_max = 0;              ///< m from where the vehicle thinks it is
  int routes_planned = 0;
  /// The vehicle software's time for a cycle, by the CPU clock of the calling thread.
  double step_ms_median = 0;
  double step_ms_max = 0;
};

/// One cycle, for replay. Everything is in the map's frame, but for the scan, which is about `pose`.
struct Frame {
  double time = 0;  ///< s
  Pose2 pose;       ///< The true one.
  Twist twist;      ///< The true one.
  Pose2 believed_pose;
  Scan scan{};                         ///< Without ranges during an outage.
  std::optional<std::size_t> route{};  ///< An index into Run::routes.
  Polyline chosen_arc{};
  std::vector<Mover> tracked_movers{};
  std::vector<Mover> true_movers{};
  DriverState state = DriverState::kDriving;
  std::string reason{};
  std::size_t goals_reached = 0;
  /// These three are the worst since the frame before, so that a thinned replay hides no peak.
  double clearance = kInfinity;  ///< m to anything, fixed or moving
  double lateral_error = 0;      ///< m; 0 with no route
  double step_ms = 0;
};

/// The record of one simulated mission.
struct Run {
  /// A longer run keeps every second cycle, or every fourth, and so on, and always its last.
  static constexpr std::size_t kMaxFrames = 4096;

  std::uint64_t seed = 0;
  Outcome outcome = Outcome::kArrived;
  std::string reason{};  ///< Why it failed, as a sentence for the user.
  Scores scores{};
  /// The true poses from t = 0, evenly and at most 0.1 s apart.
  std::vector<TracePoint> trace{};
  std::vector<Frame> frames{};
  std::vector<Polyline> routes{};  ///< Those that the frames name.
  std::optional<OccupancyGrid> built_map{};

  [[nodiscard]] bool succeeded() const { return outcome == Outcome::kArrived; }
};

}  // namespace wayfield

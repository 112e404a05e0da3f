#pragma once

#include "wayfield/core/mover.hpp"
#include "wayfield/simulation/flight_scenario.hpp"

namespace wayfield {

enum class FlightOutcome : std::uint8_t {
  kCovered,       ///< The only success: done in time, with 99% seen and no margin broken.
  kIncomplete,    ///< The Pilot was done, but had seen less.
  kMarginBroken,  ///< The flight goes on, and is scored to its end.
  kTimeLimit,
};

/// "covered", "incomplete", "margin_broken" or "time_limit".
std::string_view to_string(FlightOutcome outcome);

/// All are of the true flight. A clearance is infinite if there was nothing to measure.
struct FlightScores {
  double duration = 0;  ///< s
  double length = 0;    ///< m over the ground
  /// Of the area that is farther from every building than the clearance and half a swath, the share that the
  /// camera saw with a bank of 15 degrees at most.
  double coverage = 0;
  double static_clearance = kInfinity;  ///< m; the least to a building
  double mover_clearance = kInfinity;   ///< m; the least to a mover's edge
  double violation_share = 0;           ///< Of the time, with a margin broken.
  double converged_share = 0;           ///< Of the cycles.
  double escape_share = 0;              ///< Of the cycles.
  double mean_cost = 0;
  double lateral_error_mean = 0;  ///< m from the path being followed
  double lateral_error_max = 0;   ///< m
  double wind_error_mean = 0;     ///< m/s between the Pilot's estimate and the truth
  /// The Pilot's time for a cycle: by the CPU clock of the calling thread, or by the wall clock if it has
  /// threads.
  double step_ms_median = 0;
  double step_ms_mean = 0;
  double step_ms_max = 0;
};

struct FlightTracePoint {
  double time = 0;  ///< s
  AirData state;
  bool camera = false;
};

/// One cycle, for replay.
struct FlightFrame {
  double time = 0;  ///< s
  AirData truth;
  PilotState state = PilotState::kSurveying;
  Vec2 wind{};  ///< m/s; the true one
  Vec2 believed_wind{};
  Polyline reference{};  ///< What the plan aims for.
  Polyline plan{};
  std::shared_ptr<const MappedOutlines> outlines{};  ///< Frames share it for as long as it stays the same.
  std::vector<MoverForecast> forecasts{};
  std::vector<Mover> true_movers{};
  /// These are the worst since the frame before, so that a thinned replay hides no peak.
  double static_clearance = kInfinity;  ///< m
  double mover_clearance = kInfinity;   ///< m
  double cost = 0;
  double step_ms = 0;
};

/// The record of one simulated flight.
struct Flight {
  static constexpr std::size_t kMaxFrames = 4096;

  std::uint64_t seed = 0;
  FlightOutcome outcome = FlightOutcome::kCovered;
  std::string reason{};  ///< Why it failed, as a sentence for the user.
  FlightScores scores{};
  std::vector<FlightTracePoint> trace{};  ///< From t = 0, evenly and at most 0.1 s apart.
  std::vector<FlightFrame> frames{};
  std::vector<Segment> lines{};  ///< As planned before the flight.
  Area missed{};                 ///< What the coverage lacks.
  std::optional<Policy> policy{};

  [[nodiscard]] bool succeeded() const { return outcome == FlightOutcome::kCovered; }
};

struct FlightOptions {
  std::uint64_t seed = 0;  ///< It also replaces the Pilot's.
  bool keep_trace = true;
  bool keep_frames = false;
  PilotOptions pilot{};
  std::function<void(double seconds)> on_progress{};  ///< Called once a cycle. It may throw.
};

/// The same scenario and seed give the same flight, but for its step times, unless the Pilot has threads.
/// Throws InputError on a bad scenario.
Flight simulate(const FlightScenario& scenario, const FlightOptions& options = {});

}  // namespace wayfield

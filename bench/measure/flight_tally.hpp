#pragma once

#include <fmt/core.h>

#include "bench/measure/markdown.hpp"
#include "bench/measure/samples.hpp"
#include "bench/workloads/flights.hpp"

namespace wayfield::bench {

/// One sample of each score for each flight.
struct FlightTally {
  std::size_t covered = 0;
  Samples mean_cycle_ms;
  Samples worst_cycle_ms;
  Samples converged;
  Samples violated;
  Samples static_clearance;
  Samples mover_clearance;
  Samples coverage;
  Samples duration;
  Samples length;
  Samples lateral_error;
  Samples cost;

  void add(const Flight& flight) {
    const FlightScores& scores = flight.scores;
    if (flight.succeeded()) ++covered;
    mean_cycle_ms.add(scores.step_ms_mean);
    worst_cycle_ms.add(scores.step_ms_max);
    converged.add(scores.converged_share);
    violated.add(scores.violation_share);
    static_clearance.add(scores.static_clearance);
    mover_clearance.add(scores.mover_clearance);
    coverage.add(scores.coverage);
    duration.add(scores.duration);
    length.add(scores.length);
    lateral_error.add(scores.lateral_error_mean);
    cost.add(scores.mean_cost);
  }
};

inline std::string percent(double share) { return fmt::format("{:.2f}", 100 * share); }

inline std::string with_error(const Samples& samples) {
  return fmt::format("{} +- {}", figure(samples.mean()), figure(samples.standard_error()));
}

}  // namespace wayfield::bench

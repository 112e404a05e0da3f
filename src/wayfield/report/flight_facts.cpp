#include "wayfield/report/flight_facts.hpp"

#include "wayfield/report/measures.hpp"

namespace wayfield {
namespace {

using FlightMeasure = Measure<FlightScores>;
constexpr std::array kMeasures{
    FlightMeasure{"Coverage", &FlightScores::coverage, 3, "%", 100},
    FlightMeasure{"Time", &FlightScores::duration, 0, "s"},
    FlightMeasure{"Distance", &FlightScores::length, 1, "km", 0.001},
    FlightMeasure{"Clearance, buildings", &FlightScores::static_clearance, 1, "m"},
    FlightMeasure{"Clearance, movers", &FlightScores::mover_clearance, 1, "m"},
    FlightMeasure{"Time within a margin", &FlightScores::violation_share, 3, "%", 100},
    FlightMeasure{"Solver converged", &FlightScores::converged_share, 2, "%", 100},
    FlightMeasure{"Escaping", &FlightScores::escape_share, 2, "%", 100},
    FlightMeasure{"Cost, mean", &FlightScores::mean_cost, 1, ""},
    FlightMeasure{"Lateral error, mean", &FlightScores::lateral_error_mean, 2, "m"},
    FlightMeasure{"Lateral error, peak", &FlightScores::lateral_error_max, 1, "m"},
    FlightMeasure{"Wind error, mean", &FlightScores::wind_error_mean, 2, "m/s"},
    FlightMeasure{"Cycle time, median", &FlightScores::step_ms_median, 2, "ms"},
    FlightMeasure{"Cycle time, worst", &FlightScores::step_ms_max, 2, "ms"},
};

}  // namespace

std::string_view headline_of(FlightOutcome outcome) {
  switch (outcome) {
    case FlightOutcome::kCovered:
      return "Covered";
    case FlightOutcome::kIncomplete:
      return "Incomplete";
    case FlightOutcome::kMarginBroken:
      return "Broke a margin";
    case FlightOutcome::kTimeLimit:
      return "Ran out of time";
  }
  return "";
}

std::vector<Fact> score_facts(const Flight& flight) {
  std::vector<Fact> facts{{"Seed", std::to_string(flight.seed)},
                          {"Outcome", std::string(headline_of(flight.outcome))}};
  add_scores(facts, flight.scores, kMeasures);
  return facts;
}

std::vector<Fact> spread_facts(std::span<const Flight> flights) { return spread_facts(flights, kMeasures); }

}  // namespace wayfield

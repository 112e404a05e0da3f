#include "wayfield/report/drive_facts.hpp"

#include <fmt/core.h>

#include "wayfield/simulation/batch.hpp"

namespace wayfield {
namespace {

/// How a score is shown.
struct Measure {
  const char* name;
  double Scores::*score;
  int decimals;
  const char* unit;

  [[nodiscard]] std::string number(double value) const {
    return std::isfinite(value) ? fmt::format("{:.{}f}", value, decimals) : "∞";
  }
};

constexpr std::array kMeasures{
    Measure{"Time", &Scores::duration, 1, "s"},
    Measure{"Time waiting", &Scores::waiting, 1, "s"},
    Measure{"Distance", &Scores::length, 1, "m"},
    Measure{"Clearance, fixed things", &Scores::static_clearance, 3, "m"},
    Measure{"Clearance, movers", &Scores::mover_clearance, 3, "m"},
    Measure{"Clearance, movers ahead", &Scores::approach_clearance, 3, "m"},
    Measure{"Lateral error, mean", &Scores::lateral_error_mean, 3, "m"},
    Measure{"Lateral error, peak", &Scores::lateral_error_max, 3, "m"},
    Measure{"Pose error, peak", &Scores::pose_error_max, 3, "m"},
    Measure{"Cycle time, median", &Scores::step_ms_median, 2, "ms"},
    Measure{"Cycle time, worst", &Scores::step_ms_max, 2, "ms"},
};

}  // namespace

std::string_view headline_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::kArrived:
      return "Arrived";
    case Outcome::kMissedGoal:
      return "Missed a goal";
    case Outcome::kGaveUp:
      return "Gave up";
    case Outcome::kContact:
      return "Contact";
    case Outcome::kKeepOut:
      return "Entered a keep-out zone";
    case Outcome::kTimeLimit:
      return "Ran out of time";
  }
  return "";
}

std::vector<Fact> score_facts(const Scenario& scenario, const Run& run) {
  const Scores& scores = run.scores;
  std::vector<Fact> facts{
      {"Seed", std::to_string(run.seed)},
      {"Outcome", std::string(headline_of(run.outcome))},
      {"Goals", fmt::format("{} of {}", scores.goals_reached, scenario.mission.goals.size())}};
  for (const Measure& measure : kMeasures) {
    const double value = scores.*measure.score;
    if (std::isfinite(value)) facts.push_back({measure.name, measure.number(value) + ' ' + measure.unit});
  }
  facts.push_back({"Turning", fmt::format("{:.0f}°", to_degrees(scores.turning))});
  facts.push_back({"Routes planned", std::to_string(scores.routes_planned)});
  return facts;
}

std::vector<Fact> energy_facts(const EnergyModel& model, const Scores& scores) {
  return {{"Used", fmt::format("{:.2f} kJ, or {:.2f} Wh", scores.energy / 1000, scores.energy / 3600)},
          {"Mass", fmt::format("{:g} kg", model.mass)},
          {"Rolling resistance", fmt::format("{:g}", model.rolling_resistance)},
          {"Turning resistance", fmt::format("{:g}", model.turning_resistance)},
          {"Efficiency", fmt::format("{:g}%", 100 * model.efficiency)},
          {"Idle power", fmt::format("{:g} W", model.idle_power)}};
}

std::vector<Fact> spread_facts(std::span<const Run> runs) {
  std::vector<Fact> facts;
  for (const Measure& measure : kMeasures) {
    const auto [least, median, most] = spread_of(runs, measure.score);
    if (!std::isfinite(least)) continue;
    facts.push_back({measure.name, fmt::format("{} · {} · {} {}", measure.number(least),
                                               measure.number(median), measure.number(most), measure.unit)});
  }
  return facts;
}

std::vector<Fact> failure_facts(std::span<const Run> runs) {
  // Past this many, whole sentences would swell the page.
  constexpr std::size_t kMaxReasons = 200;
  std::vector<Fact> facts;
  for (const Run& run : runs) {
    if (run.succeeded()) continue;
    facts.push_back({fmt::format("Seed {}", run.seed),
                     facts.size() < kMaxReasons ? run.reason : std::string(headline_of(run.outcome))});
  }
  return facts;
}

}  // namespace wayfield

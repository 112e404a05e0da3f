#include "wayfield/report/drive_facts.hpp"

#include <fmt/core.h>

#include "wayfield/report/measures.hpp"

namespace wayfield {
namespace {

using DriveMeasure = Measure<Scores>;
constexpr std::array kMeasures{
    DriveMeasure{"Time", &Scores::duration, 1, "s"},
    DriveMeasure{"Time waiting", &Scores::waiting, 1, "s"},
    DriveMeasure{"Distance", &Scores::length, 1, "m"},
    DriveMeasure{"Clearance, fixed things", &Scores::static_clearance, 3, "m"},
    DriveMeasure{"Clearance, movers", &Scores::mover_clearance, 3, "m"},
    DriveMeasure{"Clearance, movers ahead", &Scores::approach_clearance, 3, "m"},
    DriveMeasure{"Lateral error, mean", &Scores::lateral_error_mean, 3, "m"},
    DriveMeasure{"Lateral error, peak", &Scores::lateral_error_max, 3, "m"},
    DriveMeasure{"Pose error, peak", &Scores::pose_error_max, 3, "m"},
    DriveMeasure{"Cycle time, median", &Scores::step_ms_median, 2, "ms"},
    DriveMeasure{"Cycle time, worst", &Scores::step_ms_max, 2, "ms"},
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
  add_scores(facts, scores, kMeasures);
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

std::vector<Fact> spread_facts(std::span<const Run> runs) { return spread_facts(runs, kMeasures); }

}  // namespace wayfield

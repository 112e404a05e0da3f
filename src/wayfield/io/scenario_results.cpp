#include "wayfield/io/scenario_results.hpp"

#include <fmt/core.h>

#include <array>

#include "wayfield/simulation/batch.hpp"

namespace wayfield {
namespace {

struct ScoreKey {
  std::string_view key;
  double Scores::*score;
  double scale = 1;
};

constexpr std::array kScoreKeys{
    ScoreKey{"duration_s", &Scores::duration},
    ScoreKey{"waiting_s", &Scores::waiting},
    ScoreKey{"length_m", &Scores::length},
    ScoreKey{"turning_deg", &Scores::turning, to_degrees(1)},
    ScoreKey{"energy_j", &Scores::energy},
    ScoreKey{"static_clearance_m", &Scores::static_clearance},
    ScoreKey{"mover_clearance_m", &Scores::mover_clearance},
    ScoreKey{"approach_clearance_m", &Scores::approach_clearance},
    ScoreKey{"lateral_error_mean_m", &Scores::lateral_error_mean},
    ScoreKey{"lateral_error_max_m", &Scores::lateral_error_max},
    ScoreKey{"pose_error_max_m", &Scores::pose_error_max},
    ScoreKey{"step_ms_median", &Scores::step_ms_median},
    ScoreKey{"step_ms_max", &Scores::step_ms_max},
};

Json outcome_json(const Run& run) {
  Json json = Json::object();
  json.add("status", to_string(run.outcome));
  if (!run.succeeded()) json.add("reason", run.reason);
  return json.add("seed", run.seed);
}

}  // namespace

std::string trace_csv(std::span<const TracePoint> trace) {
  std::string text = "t,x,y,heading\n";
  for (const auto& [time, pose] : trace) {
    fmt::format_to(std::back_inserter(text), "{:.6f},{:.6f},{:.6f},{:.6f}\n", time, pose.position.x,
                   pose.position.y, pose.heading);
  }
  return text;
}

Json run_json(const Run& run) {
  Json json = outcome_json(run);
  json.add("goals_reached", run.scores.goals_reached).add("routes_planned", run.scores.routes_planned);
  for (const auto& [key, score, scale] : kScoreKeys) json.add(key, scale * (run.scores.*score));
  return json;
}

Json batch_json(std::span<const Run> runs) {
  std::vector<Json> failures;
  for (const Run& run : runs) {
    if (!run.succeeded()) failures.push_back(outcome_json(run));
  }
  Json json = Json::object();
  json.add("count", runs.size()).add("succeeded", runs.size() - failures.size());
  for (const auto& [key, score, scale] : kScoreKeys) {
    const auto [min, median, max] = spread_of(runs, score);
    json.add(key,
             Json::object().add("min", scale * min).add("median", scale * median).add("max", scale * max));
  }
  return json.add("failures", Json::list(failures));
}

}  // namespace wayfield

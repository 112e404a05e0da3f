#pragma once

#include "cli/plan_answers.hpp"
#include "cli/plan_command.hpp"
#include "cli/run_output.hpp"
#include "cli/settings.hpp"
#include "wayfield/io/query_file.hpp"

namespace wayfield::cli {

inline constexpr const char* kPictureFile = "route.png";

/// A run of `wayfield plan` once its input is read and its planner made.
struct PlanRun {
  const CommonOptions& common;
  Planner& planner;
  Answers<RouteAnswer>& answers;
  const Settings& settings;
  PlanReport& report;
  RunOutput& output;

  [[nodiscard]] RouteAnswer solve(std::vector<Waypoint> waypoints) const;
  /// Adds the settings, the picture and the report.
  [[nodiscard]] ExitCode finish(Ending ending) const;
};

ExitCode plan_route(const PlanRun& run, const std::vector<Waypoint>& waypoints);
ExitCode plan_batch(const PlanRun& run, const std::vector<Query>& queries);

}  // namespace wayfield::cli

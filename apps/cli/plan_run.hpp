#pragma once

#include "cli/caller.hpp"
#include "cli/plan_command.hpp"
#include "cli/run_output.hpp"
#include "cli/settings.hpp"
#include "wayfield/io/query_file.hpp"
#include "wayfield/report/plan_report.hpp"

namespace wayfield::cli {

inline constexpr const char* kPictureFile = "route.png";

/// A run of `wayfield plan` once its input is read and its planner made.
struct PlanRun {
  const CommonOptions& common;
  Planner& planner;
  double setup_ms;
  const Settings& settings;
  PlanReport& report;
  RunOutput& output;

  [[nodiscard]] bool wants_alternatives() const {
    const std::optional<FlowOptions>& flow = planner.options().flow;
    return flow && flow->routes > 1;
  }

  /// Adds the settings, the picture and the report.
  ExitCode finish(Ending ending) const {
    ending.settings = settings.json();
    ending.write_files = [this](RunOutput& files) {
      files.write(kPictureFile, plan_picture_png(report));
      files.write_report([this] { return plan_report_html(report); });
    };
    return output.finish(std::move(ending));
  }
};

/// Gives the planner to a Caller that wants no more than that, and says whether it did.
template <typename AnyPlanner>
bool hand_over_planner(AnyPlanner& planner) {
  if (!wants_planner_alone()) return false;
  hand_over(std::make_shared<AnyPlanner>(std::move(planner)));
  return true;
}

ExitCode plan_route(const PlanRun& run, const std::vector<Waypoint>& waypoints);
ExitCode plan_batch(const PlanRun& run, const std::vector<Query>& queries);

}  // namespace wayfield::cli

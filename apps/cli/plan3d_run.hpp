#pragma once

#include "cli/plan_answers.hpp"
#include "cli/plan_command.hpp"
#include "cli/run_output.hpp"
#include "cli/settings.hpp"
#include "cli/stopwatch.hpp"

namespace wayfield::cli {

inline constexpr const char* kFlightFile = "trajectory.csv";

/// A run of `wayfield plan` on a 3D map, once its input is read and its planner made.
struct Plan3dRun {
  const CommonOptions& common;
  const Planner3d& planner;
  int flights;
  Answers<FlightAnswer>& answers;
  const Settings& settings;
  Plan3dReport& report;
  RunOutput& output;

  [[nodiscard]] FlightAnswer solve(Polyline3 waypoints) const {
    const Stopwatch stopwatch;
    Plan3d plan = planner.plan(waypoints);
    return {{std::move(waypoints), std::move(plan)}, stopwatch.milliseconds()};
  }

  /// Adds the simulated flights, if any were asked for.
  [[nodiscard]] FlightAnswer with_risk(FlightAnswer answer) const {
    if (const Plan3d& plan = answer.route.plan; flights > 0 && plan.ok())
      answer.risk =
          fly_with_drift(planner.solids(), planner.vehicle(), plan.trajectory, flights, common.seed);
    return answer;
  }

  /// Adds the settings, the warnings and the report.
  ExitCode finish(Ending ending) const {
    ending.settings = settings.json();
    ending.warnings = report.warnings;
    ending.write_files = [this](RunOutput& files) {
      files.write_report([this] { return plan3d_report_html(report); });
    };
    return output.finish(std::move(ending));
  }
};

ExitCode run_plan3d(const PlanRequest& request, const CommonOptions& common);
ExitCode plan_flight(const Plan3dRun& run, const Polyline3& waypoints);

}  // namespace wayfield::cli

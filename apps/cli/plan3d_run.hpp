#pragma once

#include "cli/plan_command.hpp"
#include "cli/run_output.hpp"
#include "cli/settings.hpp"
#include "wayfield/report/plan3d_report.hpp"
#include "wayfield/simulation/drift_flights.hpp"

namespace wayfield::cli {

inline constexpr const char* kFlightFile = "trajectory.csv";

/// A run of `wayfield plan` on a 3D map, once its input is read and its planner made.
struct Plan3dRun {
  const CommonOptions& common;
  const Planner3d& planner;
  int flights;
  double setup_ms;
  const Settings& settings;
  Plan3dReport& report;
  RunOutput& output;

  /// Simulates the flights, if any were asked for, and adds the count to `json`.
  MeasuredRisk measure_risk(const Trajectory& trajectory, Json& json) const {
    if (flights == 0) return {};
    const MeasuredRisk risk =
        fly_with_drift(planner.solids(), planner.vehicle(), trajectory, flights, common.seed);
    json.add("risk_measured", risk.rate()).add("flights", risk.flights).add("collisions", risk.collisions);
    return risk;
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

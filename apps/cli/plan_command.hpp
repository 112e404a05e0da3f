#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/flag_values.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield::cli {

/// The flags of `wayfield plan`.
struct PlanRequest {
  std::filesystem::path map;
  std::optional<Waypoint> from;
  std::optional<Waypoint> to;
  std::vector<Waypoint> via;
  std::optional<std::filesystem::path> queries;
  std::optional<std::string> vehicle;
  std::optional<double> radius;
  std::optional<double> clearance;
  std::vector<std::filesystem::path> keep_out;
  PlannerKind planner = PlannerKind::kAstar;
  PlannerOptions options;  ///< Without the flow's, which follow.
  std::optional<FlowModel> flow_model;
  std::optional<int> samples;
  std::optional<int> routes;

  /// The start, the places to pass and the goal; none for a batch.
  [[nodiscard]] std::vector<Waypoint> waypoints() const;
};

ExitCode run_plan(const PlanRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli

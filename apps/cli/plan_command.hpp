#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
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
  std::string planner = "astar";
  PlannerOptions options;

  /// The start, the places to pass and the goal; none for a batch.
  [[nodiscard]] std::vector<Waypoint> waypoints() const;
};

ExitCode run_plan(const PlanRequest& request, const CommonOptions& common);

}  // namespace wayfield::cli

#pragma once

#include <string>
#include <vector>

#include "wayfield/planning/3d/planner3d.hpp"
#include "wayfield/report/facts.hpp"

namespace wayfield {

/// What the 3D planner was asked, and its answer.
struct PlannedFlight {
  Polyline3 waypoints;
  Plan3d plan;

  [[nodiscard]] std::size_t point_count() const { return plan.trajectory.size(); }
  /// Leaves the outcome alone.
  void drop_points() {
    plan.trajectory = Trajectory();
    plan.convergence = std::vector<ColonyIteration>();
  }
};

/// One run of the 3D planner. The map and the planner must outlive it.
struct Plan3dReport {
  std::string title;
  const VoxelGrid& map;
  const Planner3d& planner;
  std::vector<PlannedFlight> routes{};
  /// About the whole run. The page adds each flight's own figures itself.
  std::vector<Fact> facts{};
  std::vector<Fact> settings{};
  std::vector<std::string> warnings{};
};

/// A page that opens offline. Of a very large map or batch it holds a part, and says so.
std::string plan3d_report_html(const Plan3dReport& report);

/// Such as "0.25%", with enough digits for a very small share.
std::string percent_text(double share);
/// The same, but never 0%, as the bound leaves out obstacles that drift can hardly reach.
std::string risk_bound_text(double share);

}  // namespace wayfield

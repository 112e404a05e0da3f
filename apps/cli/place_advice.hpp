#pragma once

#include <optional>
#include <span>

#include "wayfield/planning/3d/planner3d.hpp"
#include "wayfield/planning/planner.hpp"
#include "wayfield/report/facts.hpp"

namespace wayfield::cli {

inline bool is_about_a_place(PlanStatus status) {
  return status == PlanStatus::kOffMap || status == PlanStatus::kInObstacle;
}

/// What to try in place of each waypoint that is blocked or off the map.
struct PlaceAdvice {
  std::string text;
  std::vector<Fact> facts;
};

PlaceAdvice advice_on(const OccupancyGrid& map, const Planner& planner, std::span<const Waypoint> waypoints);
PlaceAdvice advice_on(const VoxelGrid& map, const Planner3d& planner, std::span<const Vec3> waypoints);

}  // namespace wayfield::cli

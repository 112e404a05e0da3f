#pragma once

#include <optional>

#include "wayfield/planning/leg.hpp"
#include "wayfield/planning/plan.hpp"

namespace wayfield {

/// Tells the user, in metres, why there is no route. Its arguments must outlive it.
class Refusals {
 public:
  Refusals(const PathChecker& checker, const GridFrame& frame, std::span<const Waypoint> waypoints,
           bool allow_unknown)
      : checker_(checker), frame_(frame), waypoints_(waypoints), allow_unknown_(allow_unknown) {}

  /// If the vehicle cannot stand at this waypoint.
  [[nodiscard]] std::optional<Plan> of_waypoint(std::size_t index, const Terminal& terminal) const;
  /// For a leg that does not exist, from this waypoint to the next.
  [[nodiscard]] Plan of_leg(std::size_t index, const Leg& leg) const;

 private:
  [[nodiscard]] std::string name_of(std::size_t index) const;
  [[nodiscard]] std::string place_of(Vec2 point) const;
  [[nodiscard]] std::string_view what_blocks() const;

  const PathChecker& checker_;
  const GridFrame& frame_;
  std::span<const Waypoint> waypoints_;
  bool allow_unknown_;
};

}  // namespace wayfield

#pragma once

#include "wayfield/planning/exits.hpp"
#include "wayfield/planning/router.hpp"

namespace wayfield {

/// The way from one waypoint to the next, before smoothing, in the grid frame.
struct Leg {
  Exit departure;
  Route route;  ///< Between the free ends of the two exits.
  Exit arrival;
  /// Set if there is no leg because one terminal has no exit; its `is_goal` says which.
  std::optional<Terminal> trapped{};

  [[nodiscard]] bool exists() const { return !route.line.empty(); }
};

/// The hull must not be in contact at either terminal.
Leg find_leg(const PathChecker& checker, const Router& router, const Terminal& start, const Terminal& goal);

}  // namespace wayfield

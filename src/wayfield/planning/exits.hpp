#pragma once

#include <optional>
#include <vector>

#include "wayfield/maps/path_checker.hpp"

namespace wayfield {

/// An end of a leg, in the grid frame.
struct Terminal {
  Vec2 position;
  std::optional<double> heading{};
  bool is_goal = false;
};

/// A manoeuvre between a terminal and a place where the vehicle is free to face any way.
struct Exit {
  Track track;  ///< In the order driven, so it ends at a goal. Empty if the terminal is itself such a place.
  Terminal free_end;
};

/// The terminal's own heading, or else the one with most clearance.
double best_heading_at(const PathChecker& checker, const Terminal& terminal);
double clearance_at(const PathChecker& checker, const Terminal& terminal);

/// The exits that pass the checker, best first by the clearance that they give up and the way on toward
/// `aim`. The hull must not be in contact at the terminal.
std::vector<Exit> find_exits(const PathChecker& checker, const Terminal& terminal, Vec2 aim);

}  // namespace wayfield

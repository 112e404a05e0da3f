#pragma once

#include "wayfield/maps/bit_grid.hpp"
#include "wayfield/planning/grid_search.hpp"

namespace wayfield {

/// The shortest eight-way route between two open cells, if it is no longer than `max_length` cells and is
/// found within `max_nodes`.
///
/// This is A* over jump points, with the word-wide scans and the pruning of diagonal turning points of
/// Harabor and Grastien (2014). Unlike theirs, a jump pauses once it heads away from the goal, so that a
/// short query never sweeps a large open map.
GridRoute search_jump_points(const CellSet& open, Cell start, Cell goal, double max_length = kInfinity,
                             int max_nodes = std::numeric_limits<int>::max());

}  // namespace wayfield

#pragma once

#include "wayfield/maps/bit_grid.hpp"
#include "wayfield/planning/grid_search.hpp"

namespace wayfield {

/// A* in the order f = 0.4 g + (1 - log P) h of Wang et al. (2026), where P is the blocked share of a
/// corridor from the node to the goal. As published it is infinite on an empty corridor, and greedy with no
/// bound on length. So an empty corridor counts one blocked cell, and no route is longer than `max_length`
/// cells. It may find none within that.
GridRoute search_by_density(const BitGrid& open, const BitGrid& free, Cell start, Cell goal,
                            double corridor_width, double max_length);

}  // namespace wayfield

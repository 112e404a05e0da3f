#pragma once

#include "wayfield/planning/grid_search.hpp"
#include "wayfield/planning/open_cells.hpp"

namespace wayfield {

/// A near-shortest eight-way route between two open cells, if one is no longer than about `max_length`.
///
/// Every step of a round outline is a jump point. So a search that drags on starts again over the level's
/// blocks, and then joins points of that route over the cells. Where the blocks hid a closed gap, it tries
/// again without them.
GridRoute search_by_blocks(const OpenCells::Level& level, Cell start, Cell goal,
                           double max_length = kInfinity);

}  // namespace wayfield

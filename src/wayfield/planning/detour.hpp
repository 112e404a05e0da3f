#pragma once

#include "wayfield/planning/open_cells.hpp"

namespace wayfield {

/// Where a taut line squeezes through a gap that is narrower than preferred, looks for a roomier way round,
/// and takes it if it is not much longer. The tighter and longer the squeeze, the longer the detour may be.
/// Returns the nodes that it expanded.
int avoid_squeezes(const DistanceField& field, const OpenCells& open, double hull_radius, Polyline& line);

}  // namespace wayfield

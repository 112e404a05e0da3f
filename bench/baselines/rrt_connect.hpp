#pragma once

#include "bench/measure/contender.hpp"

namespace wayfield::bench {

/// OMPL's RRTConnect and its path simplifier, both at their defaults, for a point that stays `room` metres
/// from the centres of blocked cells.
Contender rrt_connect(const OccupancyGrid& map, double room);

}  // namespace wayfield::bench

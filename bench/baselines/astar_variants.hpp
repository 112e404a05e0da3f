#pragma once

#include <vector>

#include "bench/measure/contender.hpp"

namespace wayfield::bench {

/// Plain, bidirectional, density-weighted and Bezier-smoothed A*: the rivals in Wang et al. (2026). They use
/// the cells that are `room` metres from the centres of blocked ones.
std::vector<Contender> astar_variants(const OccupancyGrid& map, double room);

}  // namespace wayfield::bench

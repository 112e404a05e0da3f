#pragma once

#include "bench/measure/contender.hpp"

namespace wayfield::bench {

/// The artificial potential field of Khatib (1986): it slides down the sum of a pull to the goal and a push
/// from the nearest obstacle, and gives up at a minimum. It stays `room` metres from the centres of blocked
/// cells.
Contender potential_field(const OccupancyGrid& map, double room);

}  // namespace wayfield::bench

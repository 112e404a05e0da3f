#pragma once

#include <limits>

#include "bench/measure/contender.hpp"

namespace wayfield::bench {

struct SamplingRules {
  double room = 0;        ///< m from the centres of blocked cells
  double time_limit = 1;  ///< s
};

struct RoadmapRules {
  bool optimal = false;  ///< PRM*, and not PRM.
  bool kept = false;     ///< From one trip to the next.
  std::size_t most_milestones = std::numeric_limits<std::size_t>::max();
};

// OMPL's planners at their defaults, with no simplifier. Each runs until its route is shorter than the trip's
// reference length or, without one, until it has any. At a limit it returns the best that it has.

Contender rrt_star(const OccupancyGrid& map, const SamplingRules& rules);
Contender prm(std::string name, const OccupancyGrid& map, const SamplingRules& rules,
              const RoadmapRules& roadmap);

}  // namespace wayfield::bench

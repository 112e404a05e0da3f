#pragma once

#include "wayfield/control/dwa.hpp"

namespace wayfield {

struct MarginJob {
  const Footprint* hull;
  std::span<const StoppingPath> paths;
  std::span<const Hazard> hazards;
  int intervals;
  double period;
  double comfort;
};

/// The vector code behind Dwa::margins, with one path in each lane. A hazard inside the hull counts at minus
/// its depth.
std::vector<float> least_margins(const MarginJob& job);

}  // namespace wayfield

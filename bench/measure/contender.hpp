#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bench/workloads/workload.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield::bench {

struct Attempt {
  Polyline path{};  ///< m; empty without a route
  int expanded_nodes = 0;
  double ms = 0;  ///< The planner's own work, without conversion to the types here.

  [[nodiscard]] bool solved() const { return !path.empty(); }
};

/// A planner that has been set up for one map.
struct Contender {
  std::string name;
  std::function<Attempt(const Trip&)> attempt;
};

Contender wayfield_contender(std::string name, Planner planner);

/// One contender's attempts at one trip.
struct Attempts {
  std::vector<Attempt> passes;

  [[nodiscard]] double median_ms() const;
};

/// Each pass gives every trip to each contender once, so that none is timed on a trip that it has just seen.
/// The result is indexed by contender, then by trip.
std::vector<std::vector<Attempts>> race(std::span<const Contender> contenders, std::span<const Trip> trips,
                                        int passes);

}  // namespace wayfield::bench

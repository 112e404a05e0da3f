#include "bench/measure/contender.hpp"

#include <memory>

#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"

namespace wayfield::bench {

Contender wayfield_contender(std::string name, Planner planner) {
  return {std::move(name), [shared = std::make_shared<Planner>(std::move(planner))](const Trip& trip) {
            const Stopwatch stopwatch;
            const Plan plan = shared->plan({trip.start.x, trip.start.y}, {trip.goal.x, trip.goal.y});
            Attempt attempt{.expanded_nodes = plan.expanded_nodes, .ms = stopwatch.elapsed_ms()};
            for (const PathPoint& point : plan.path) attempt.path.push_back(point.position);
            return attempt;
          }};
}

double Attempts::median_ms() const {
  Samples ms;
  for (const Attempt& attempt : passes) ms.add(attempt.ms);
  return ms.median();
}

std::vector<std::vector<Attempts>> race(std::span<const Contender> contenders, std::span<const Trip> trips,
                                        int passes) {
  std::vector results(contenders.size(), std::vector<Attempts>(trips.size()));
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t trip = 0; trip < trips.size(); ++trip) {
      take_turns(contenders.size(), pass + trip, [&](std::size_t contender) {
        results[contender][trip].passes.push_back(contenders[contender].attempt(trips[trip]));
      });
    }
  }
  return results;
}

}  // namespace wayfield::bench

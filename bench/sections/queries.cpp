#include <fmt/core.h>

#include "bench/baselines/rrt_connect.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/samples.hpp"
#include "bench/sections/sections.hpp"

namespace wayfield::bench {
namespace {

constexpr int kPasses = 7;
constexpr double kPeerRoom = 0.22;  // m to the centres of blocked cells; about kRobotRadius to their edges

struct Score {
  Samples ms;
  Samples length_ratios;
};

/// OMPL comes first.
std::vector<Contender> contenders_on(const OccupancyGrid& map) {
  std::vector contenders{rrt_connect(map, kPeerRoom)};
  for (const double preferred : {0.0, kWideBerth}) {
    contenders.push_back(wayfield_contender(fmt::format("Wayfield, prefers {} m", preferred),
                                            Planner(map, round_vehicle(kRobotRadius), {preferred})));
  }
  return contenders;
}

double shortest_length(const std::vector<std::vector<Attempts>>& results, std::size_t trip) {
  double shortest = kInfinity;
  for (const std::vector<Attempts>& by_trip : results) {
    for (const Attempt& attempt : by_trip[trip].passes) {
      if (attempt.solved()) shortest = std::min(shortest, length_of(attempt.path));
    }
  }
  return shortest;
}

std::vector<Score> scores_of(std::span<const Contender> contenders, std::span<const Trip> trips) {
  const auto results = race(contenders, trips, kPasses);
  std::vector<Score> scores(results.size());
  for (std::size_t trip = 0; trip < trips.size(); ++trip) {
    const double reference = trips[trip].reference_length.value_or(shortest_length(results, trip));
    for (std::size_t contender = 0; contender < results.size(); ++contender) {
      const Attempts& attempts = results[contender][trip];
      scores[contender].ms.add(attempts.median_ms());
      for (const Attempt& attempt : attempts.passes) {
        if (attempt.solved()) scores[contender].length_ratios.add(length_of(attempt.path) / reference);
      }
    }
  }
  return scores;
}

}  // namespace

void compare_queries() {
  print_heading("Queries");
  print_paragraph(fmt::format(
      "One thread, a robot of radius {} m, set-up not timed. In each of {} passes the planners take turns at "
      "every query; a query's time is its median over the passes. Length is the mean ratio to the query's "
      "reference length or, on a generated map, to the shortest route that anyone found. OMPL simplifies its "
      "path, keeps {} m from the centres of blocked cells by one look-up a state, checks motions a cell "
      "apart and samples only the box round the free cells.",
      kRobotRadius, kPasses, kPeerRoom));
  Table table({"Map", "Planner"}, {"Median ms", "Worst ms", "Solved", "Length", "Speed / OMPL"});
  for (const Workload& workload : load_workloads()) {
    const std::vector<Contender> contenders = contenders_on(workload.map);
    const std::vector<Score> scores = scores_of(contenders, workload.trips);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const auto& [ms, length_ratios] = scores[i];
      table.add({i == 0 ? workload.name : "", contenders[i].name, figure(ms.median()), figure(ms.most()),
                 count_of(length_ratios.count(), kPasses * workload.trips.size()),
                 fmt::format("{:.3f}", length_ratios.mean()),
                 figure(scores.front().ms.median() / ms.median())});
    }
  }
  table.print();
}

}  // namespace wayfield::bench

#include <fmt/core.h>

#include <array>

#include "bench/baselines/cholmod_grid.hpp"
#include "bench/baselines/opencv_maps.hpp"
#include "bench/baselines/sampling_planners.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/trap_maps.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::bench {
namespace {

constexpr int kMaps = 10;
constexpr int kPasses = 3;
constexpr SamplingRules kPeerRules{.room = TrapMap::kPeerRoom, .time_limit = 0.2};

/// It has made one plan, and so done its work for the map.
Contender warm_flow_planner(const TrapMap& trap, const PlannerOptions& options) {
  Contender planner = wayfield_contender("Wayfield's flow", Planner(trap.map, TrapMap::robot(), options));
  const Attempt first = planner.attempt(trap.out_of_trap);
  WAYFIELD_ASSERT(first.solved());
  return planner;
}

template <FlowModel Model>
double first_plan_ms(const TrapMap& trap) {
  const Stopwatch stopwatch;
  const Contender planner = warm_flow_planner(trap, {.flow = FlowOptions{.model = Model}});
  return stopwatch.elapsed_ms();
}

template <Factorisation Kind>
double full_grid_ms(const TrapMap& trap) {
  return cholmod_ms(free_cells(trap.map), Kind);
}

struct Job {
  std::string_view name;
  double (*ms_on)(const TrapMap&);
  Samples ms{};
};

void compare_first_plans(std::span<const TrapMap> traps) {
  print_paragraph(fmt::format(
      "A first plan, out of the U, with the Planner's construction. CHOLMOD {} only analyses and factorises "
      "the five-point matrix of the free cells. Medians of {} passes over {} trap maps, on one thread.",
      cholmod_release(), kPasses, traps.size()));
  std::array jobs{Job{"CHOLMOD, supernodal", full_grid_ms<Factorisation::kSupernodal>},
                  Job{"CHOLMOD, simplicial", full_grid_ms<Factorisation::kSimplicial>},
                  Job{"Wayfield, Darcy", first_plan_ms<FlowModel::kDarcy>},
                  Job{"Wayfield, Stokes", first_plan_ms<FlowModel::kStokes>}};
  for (std::size_t round = 0; round < kPasses * traps.size(); ++round) {
    take_turns(jobs.size(), round,
               [&](std::size_t i) { jobs[i].ms.add(jobs[i].ms_on(traps[round % traps.size()])); });
  }
  const double peer_ms = std::min(jobs[0].ms.median(), jobs[1].ms.median());
  Table table({"Work"}, {"Median ms", "Speed / the faster CHOLMOD"});
  for (const Job& job : jobs)
    table.add({std::string(job.name), figure(job.ms.median()), figure(peer_ms / job.ms.median())});
  table.print();
}

struct Score {
  std::string name;
  Samples ms;
  std::size_t reached = 0;
};

/// Wayfield comes first, and sets each trip's length for the others.
std::vector<Score> further_plans(std::span<const TrapMap> traps, std::optional<double> preferred_clearance) {
  std::vector<Score> scores;
  for (const TrapMap& trap : traps) {
    const std::array contenders{
        warm_flow_planner(trap, {.preferred_clearance = preferred_clearance, .flow = FlowOptions()}),
        rrt_star(trap.map, kPeerRules), prm("PRM*", trap.map, kPeerRules, {.optimal = true}),
        prm("PRM*, roadmap kept", trap.map, kPeerRules, {.optimal = true, .kept = true})};
    // Like the flow planner, the kept roadmap has served one trip before.
    Trip first = trap.out_of_trap;
    first.reference_length = length_of(contenders.front().attempt(first).path);
    contenders.back().attempt(first);

    scores.resize(contenders.size());
    for (Trip trip : trap.crossings) {
      for (std::size_t i = 0; i < contenders.size(); ++i) {
        const Attempt attempt = contenders[i].attempt(trip);
        if (i == 0) trip.reference_length = length_of(attempt.path);
        scores[i].name = contenders[i].name;
        scores[i].ms.add(attempt.ms);
        if (attempt.solved() && length_of(attempt.path) <= trip.reference_length) ++scores[i].reached;
      }
    }
  }
  return scores;
}

void compare_further_plans(std::span<const TrapMap> traps) {
  print_paragraph(fmt::format(
      "A further plan by Darcy flow, between new places on the same map, against the time that OMPL takes to "
      "find a route as short. OMPL does not simplify, needs no more than the least clearance, and is stopped "
      "after {} s; a median of that much is only a lower bound.",
      kPeerRules.time_limit));
  Table table({"Preferred clearance", "Planner"}, {"Median ms", "Reached the length", "Time / Wayfield"});
  for (const std::optional<double> preferred : {std::optional<double>(), std::optional(0.0)}) {
    const std::vector<Score> scores = further_plans(traps, preferred);
    for (const auto& [name, ms, reached] : scores) {
      table.add({preferred ? "none" : "the default", name, figure(ms.median()), count_of(reached, ms.count()),
                 figure(ms.median() / scores.front().ms.median())});
    }
  }
  table.print();
}

}  // namespace

void compare_flow_speed() {
  print_heading("Flow: speed");
  const std::vector<TrapMap> traps = trap_maps(kMaps);
  compare_first_plans(traps);
  compare_further_plans(traps);
}

}  // namespace wayfield::bench

#include <fmt/core.h>

#include <array>

#include "bench/baselines/potential_field.hpp"
#include "bench/baselines/sampling_planners.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/path_quality.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/trap_maps.hpp"

namespace wayfield::bench {
namespace {

constexpr int kMaps = 20;
/// As many as the paper's flow planner takes at most.
constexpr std::size_t kSparseMilestones = 150;
constexpr SamplingRules kPeerRules{.room = TrapMap::kPeerRoom, .time_limit = 0.5};

Contender wayfield_by(std::string name, const OccupancyGrid& map, std::optional<FlowOptions> flow) {
  return wayfield_contender(std::move(name), Planner(map, TrapMap::robot(), {.flow = flow}));
}

using SetUp = Contender (*)(const OccupancyGrid&);

constexpr std::array<SetUp, 7> kMethods{
    [](const OccupancyGrid& map) { return potential_field(map, TrapMap::kPeerRoom); },
    [](const OccupancyGrid& map) {
      return prm(fmt::format("PRM, {} samples", kSparseMilestones), map, kPeerRules,
                 {.most_milestones = kSparseMilestones});
    },
    [](const OccupancyGrid& map) { return prm("PRM", map, kPeerRules, {}); },
    [](const OccupancyGrid& map) { return rrt_star(map, kPeerRules); },
    [](const OccupancyGrid& map) { return wayfield_by("Wayfield's A*", map, std::nullopt); },
    [](const OccupancyGrid& map) {
      return wayfield_by("Flow, Stokes", map, FlowOptions{.model = FlowModel::kStokes});
    },
    [](const OccupancyGrid& map) {
      return wayfield_by("Flow, Darcy", map, FlowOptions{.model = FlowModel::kDarcy});
    },
};

/// Of the trips that were solved.
struct Score {
  std::string name;
  Samples first_ms;
  Samples further_ms;
  Samples length_ratios;
  Samples clearances;

  void add(SetUp set_up, const OccupancyGrid& map, const Trip& trip, double shortest) {
    const Stopwatch stopwatch;
    const Contender contender = set_up(map);
    const Attempt attempt = contender.attempt(trip);
    const double ms = stopwatch.elapsed_ms();
    name = contender.name;
    if (!attempt.solved()) return;
    first_ms.add(ms);
    further_ms.add(contender.attempt(trip).ms);
    length_ratios.add(length_of(attempt.path) / shortest);
    clearances.add(distance_to_blocked(map, attempt.path, 1) - TrapMap::kRadius);
  }
};

void add_rows(Table& table, const std::string& trip_name, std::span<const TrapMap> traps,
              Trip TrapMap::*trip_of) {
  std::array<Score, kMethods.size()> scores;
  std::size_t round = 0;
  for (const TrapMap& trap : traps) {
    const Trip& trip = trap.*trip_of;
    const Planner direct(trap.map, TrapMap::robot(), {.preferred_clearance = 0});
    const double shortest = direct.plan({trip.start.x, trip.start.y}, {trip.goal.x, trip.goal.y}).length();
    take_turns(kMethods.size(), round++,
               [&](std::size_t i) { scores[i].add(kMethods[i], trap.map, trip, shortest); });
  }
  for (const Score& score : scores) {
    table.add({&score == scores.data() ? trip_name : "", score.name,
               count_of(score.first_ms.count(), traps.size()), figure(score.first_ms.median()),
               figure(score.further_ms.median()), figure(score.length_ratios.mean()),
               figure(score.clearances.median())});
  }
}

}  // namespace

void compare_flow_methods() {
  print_heading("Flow: the paper's comparison");
  print_paragraph(fmt::format(
      "{} trap maps, one thread. The first time includes each method's set-up for the map; the second is of "
      "the same trip again. PRM and RRT* are OMPL's, and stop at their first route or after {} s. Wayfield "
      "keeps its default preferred clearance. Length is the mean ratio to A*'s with none, and clearance the "
      "median of each route's least, from the hull. All are of the trips that a method solved.",
      kMaps, kPeerRules.time_limit));
  const std::vector<TrapMap> traps = trap_maps(kMaps);
  Table table({"Trip", "Method"}, {"Solved", "First ms", "Again ms", "Length", "Clearance m"});
  add_rows(table, "U, door and clutter", traps, &TrapMap::out_of_trap);
  add_rows(table, "Clutter alone", traps, &TrapMap::through_clutter);
  table.print();
}

}  // namespace wayfield::bench

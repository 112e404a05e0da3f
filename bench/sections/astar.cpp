#include <fmt/core.h>

#include <array>
#include <utility>

#include "bench/baselines/astar_variants.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/path_quality.hpp"
#include "bench/measure/samples.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/generators.hpp"

namespace wayfield::bench {
namespace {

// The cell and the robot are those of Wang et al. (2026).
constexpr double kResolution = 0.5;
constexpr double kRadius = 0.862 / 2;
/// This far from the centre of a blocked cell, the robot clears its corners.
constexpr double kRoom = kRadius + kResolution / std::numbers::sqrt2;

constexpr double kSide = 50;  // m
constexpr int kSeeds = 40;
constexpr TripRules kTripRules{.count = 5, .room = kRoom, .least_distance = 0.7 * kSide};
constexpr int kPasses = 3;
constexpr double kLeastSwingDegrees = 10;
constexpr double kRoundOff = 1e-9;  // m

struct Clutter {
  std::string_view name;
  double blocked_share;
};

constexpr std::array kClutters{Clutter{"Simple", 0.05}, Clutter{"Medium", 0.12}, Clutter{"Dense", 0.2}};

struct Score {
  std::string name;
  Samples turns;
  Samples turning_degrees;
  Samples length;
  Samples expanded_nodes;
  Samples ms;
  Samples clearance;
  int collisions = 0;

  void add(const OccupancyGrid& map, const Attempts& attempts) {
    const Attempt& attempt = attempts.passes.front();
    ms.add(attempts.median_ms());
    if (!attempt.solved()) return;
    const Turning turning = turning_of(attempt.path, to_radians(kLeastSwingDegrees));
    turns.add(turning.turns);
    turning_degrees.add(to_degrees(turning.total));
    length.add(length_of(attempt.path));
    expanded_nodes.add(attempt.expanded_nodes);
    const double least_clearance = distance_to_blocked(map, attempt.path, kSide) - kRadius;
    clearance.add(least_clearance);
    if (least_clearance < -kRoundOff) ++collisions;
  }
};

std::vector<Contender> contenders_on(const OccupancyGrid& map) {
  const GroundVehicle robot = round_vehicle(kRadius);
  std::vector<Contender> contenders = astar_variants(map, kRoom);
  contenders.push_back(wayfield_contender("Wayfield, the paper's variant",
                                          Planner(map, robot, {.heuristic = Heuristic::kDensity})));
  contenders.push_back(wayfield_contender("Wayfield, default", Planner(map, robot)));
  return contenders;
}

std::vector<Score> scores_in(const Clutter& clutter) {
  std::vector<Score> scores;
  for (unsigned seed = 1; seed <= kSeeds; ++seed) {
    const OccupancyGrid map = scattered_blocks({kSide, kResolution, clutter.blocked_share}, seed);
    const std::vector<Contender> contenders = contenders_on(map);
    const auto results = race(contenders, random_trips(map, kTripRules, seed), kPasses);
    scores.resize(contenders.size());
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      scores[i].name = contenders[i].name;
      for (const Attempts& attempts : results[i]) scores[i].add(map, attempts);
    }
  }
  return scores;
}

}  // namespace

void compare_astar_variants() {
  print_heading("Variants of A*");
  print_paragraph(fmt::format(
      "The comparison of Wang et al. (2026), with their {} m cells and {} m wide robot, on {} generated maps "
      "of each kind, {} m square, with {} long trips on each. The first four planners share one grid search, "
      "on obstacles grown by the robot's radius; Wayfield is not tied to the centres of cells, so it can use "
      "narrower gaps. Times are medians, without set-up; other figures are means.",
      kResolution, 2 * kRadius, kSeeds, kSide, kTripRules.count));
  print_paragraph(fmt::format(
      "A turn is a swing of the heading to one side by {} degrees or more, and lasts until the heading "
      "swings as far back, so a corner counts the same whether sharp or rounded. Turning adds up every "
      "change of heading. Clearance is a path's least, from the hull to the edge of a blocked cell.",
      kLeastSwingDegrees));
  Table table({"Blocked", "Planner"}, {"Solved", "Turns", "Turning deg", "Length m", "Expanded", "ms",
                                       "Clearance m", "Worst m", "Collide"});
  for (const Clutter& clutter : kClutters) {
    std::string label = fmt::format("{}, {:.0f}%", clutter.name, 100 * clutter.blocked_share);
    for (const Score& score : scores_in(clutter)) {
      table.add({std::exchange(label, ""), score.name, count_of(score.length.count(), score.ms.count()),
                 figure(score.turns.mean()), figure(score.turning_degrees.mean()),
                 figure(score.length.mean()), figure(score.expanded_nodes.mean()), figure(score.ms.median()),
                 fmt::format("{:.3f}", score.clearance.mean()),
                 fmt::format("{:.3f}", score.clearance.least()), std::to_string(score.collisions)});
    }
  }
  table.print();
}

}  // namespace wayfield::bench

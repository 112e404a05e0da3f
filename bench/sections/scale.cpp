#include <fmt/core.h>

#include <array>

#include "bench/measure/contender.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/memory.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/generators.hpp"

namespace wayfield::bench {
namespace {

constexpr int kPasses = 3;
constexpr std::array kSides{20.0, 100.0, 316.2};  // m; the last holds ten times the cells of the one before
constexpr double kClearing = 1;                   // m round each end of a long trip

OccupancyGrid corner_of_map(const OccupancyGrid& whole, double side) {
  const int cells = static_cast<int>(std::lround(side / whole.frame().resolution()));
  OccupancyGrid corner(cells, cells, whole.frame());
  for (int y = 0; y < cells; ++y) std::ranges::copy(whole.row(y).first(cells), corner.row(y).begin());
  return corner;
}

double side_of(const OccupancyGrid& map) { return map.width() * map.frame().resolution(); }

/// A scenario may alter the map to suit the trips that it returns.
struct Scenario {
  std::string_view name;
  std::vector<Trip> (*prepare)(OccupancyGrid& map);
};

std::vector<Trip> short_trips(OccupancyGrid& map) {
  const TripRules rules{.count = 50, .room = 2 * kRobotRadius, .least_distance = 2};
  return random_trips(corner_of_map(map, kSides.front() / 2), rules, 1);
}

std::vector<Trip> crossings(OccupancyGrid& map) {
  const double side = side_of(map);
  std::vector<Trip> trips;
  for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    const Trip trip{{2 * kClearing, share * side}, {side - 2 * kClearing, (1 - share) * side}};
    for (const Vec2 end : {trip.start, trip.goal}) fill(map, square_around(end, kClearing), Occupancy::kFree);
    trips.push_back(trip);
  }
  return trips;
}

std::vector<Trip> crossings_to_fenced_goals(OccupancyGrid& map) {
  std::vector<Trip> trips = crossings(map);
  for (const Trip& trip : trips) {
    fill(map, square_around(trip.goal, kClearing), Occupancy::kOccupied);
    fill(map, square_around(trip.goal, 0.8 * kClearing), Occupancy::kFree);
  }
  return trips;
}

/// The hard refusal: there is much to search on both sides of the wall.
std::vector<Trip> crossings_of_a_wall(OccupancyGrid& map) {
  const double side = side_of(map);
  const Vec2 door{side / 2, side / 3};
  const double half_door = kRobotRadius / 2;
  fill(map, square_around(door, 2 * kClearing), Occupancy::kFree);
  fill(map, {{door.x, 0}, {door.x + 0.2, door.y - half_door}}, Occupancy::kOccupied);
  fill(map, {{door.x, door.y + half_door}, {door.x + 0.2, side}}, Occupancy::kOccupied);
  return crossings(map);
}

constexpr std::array kScenarios{
    Scenario{"The same short trips", short_trips},
    Scenario{"Across the map", crossings},
    Scenario{"Refusal: goal fenced in", crossings_to_fenced_goals},
    Scenario{"Refusal: door too narrow", crossings_of_a_wall},
};

struct Cost {
  double setup_ms = 0;
  Samples query_ms;
  std::size_t routes = 0;
  double bytes_per_cell = 0;
};

Cost cost_of(const OccupancyGrid& map, std::span<const Trip> trips) {
  Cost cost;
  const double planner_bytes = peak_bytes_of([&] {
    const Stopwatch stopwatch;
    Planner planner(map, round_vehicle(kRobotRadius), {kWideBerth});
    cost.setup_ms = stopwatch.elapsed_ms();
    const auto results = race(std::array{wayfield_contender("", std::move(planner))}, trips, kPasses);
    for (const Attempts& attempts : results.front()) {
      cost.query_ms.add(attempts.median_ms());
      if (attempts.passes.front().solved()) ++cost.routes;
    }
  });
  cost.bytes_per_cell = sizeof(Occupancy) + planner_bytes / map.width() / map.height();
  return cost;
}

}  // namespace

void compare_map_sizes() {
  print_heading("Scale");
  print_paragraph(fmt::format(
      "One thread, a preferred clearance of {} m. Each map is a corner of the same generated yard. A query's "
      "time is its median over {} passes. Memory is the grid plus the peak rise in resident memory through "
      "set-up and all queries; on the smallest map much of that is code, stack and the routes themselves.",
      kWideBerth, kPasses));
  const OccupancyGrid whole = scattered_blocks({.side = kSides.back()}, 1);
  Table table({"Queries"}, {"Million cells", "Set-up ms", "Median ms", "Worst ms", "Routes", "Bytes a cell"});
  for (const Scenario& scenario : kScenarios) {
    for (const double side : kSides) {
      OccupancyGrid map = corner_of_map(whole, side);
      const std::vector<Trip> trips = scenario.prepare(map);
      const Cost cost = cost_of(map, trips);
      table.add({std::string(side == kSides.front() ? scenario.name : ""), figure(squared(map.width()) / 1e6),
                 figure(cost.setup_ms), figure(cost.query_ms.median()), figure(cost.query_ms.most()),
                 count_of(cost.routes, trips.size()), figure(cost.bytes_per_cell)});
    }
  }
  table.print();
}

}  // namespace wayfield::bench

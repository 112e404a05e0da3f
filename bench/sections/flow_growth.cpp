#include <fmt/core.h>

#include "bench/baselines/opencv_maps.hpp"
#include "bench/measure/contender.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/memory.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/generators.hpp"

namespace wayfield::bench {
namespace {

constexpr int kFurtherPlans = 5;

Workload yard(double side) {
  OccupancyGrid map = scattered_blocks({.side = side}, 1);
  std::vector<Trip> trips = random_trips(
      map, {.count = 1 + kFurtherPlans, .room = 2 * kRobotRadius, .least_distance = side / 2}, 1);
  return {fmt::format("yard of {} m", side), std::move(map), std::move(trips)};
}

Table::Row row_for(const Workload& workload) {
  const OccupancyGrid& map = workload.map;
  double first_ms = 0;
  Samples further_ms;
  std::size_t solved = 0;
  const double planner_bytes = peak_bytes_of([&] {
    const Stopwatch stopwatch;
    const Contender planner =
        wayfield_contender("", Planner(map, round_vehicle(kRobotRadius), {.flow = FlowOptions()}));
    for (int i = 0; i <= kFurtherPlans; ++i) {
      const Attempt attempt = planner.attempt(workload.trips[i]);
      if (attempt.solved()) ++solved;
      if (i == 0) {
        first_ms = stopwatch.elapsed_ms();
      } else {
        further_ms.add(attempt.ms);
      }
    }
  });
  const double free_millions = std::ranges::count(free_cells(map).bytes, 1) / 1e6;
  const double bytes = planner_bytes + static_cast<double>(sizeof(Occupancy)) * map.width() * map.height();
  return {workload.name,
          figure(free_millions),
          figure(first_ms),
          figure(first_ms / free_millions),
          figure(further_ms.median()),
          figure(bytes / 1e6),
          count_of(solved, 1 + kFurtherPlans)};
}

}  // namespace

void measure_flow_growth() {
  print_heading("Flow: growth");
  print_paragraph(fmt::format(
      "Darcy flow on one thread, for a robot of radius {} m. The first plan includes the Planner's "
      "construction, and a further one is the median of {}. Memory is the grid plus the peak rise in "
      "resident "
      "memory through all of them.",
      kRobotRadius, kFurtherPlans));
  Table table({"Map"}, {"Million free cells", "First ms", "ns a free cell", "Further ms", "MB", "Solved"});
  for (const double side : {12.5, 25.0, 50.0, 100.0, 200.0}) table.add(row_for(yard(side)));
  for (const Workload& workload : load_workloads()) table.add(row_for(workload));
  table.print();
}

}  // namespace wayfield::bench

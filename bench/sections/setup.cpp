#include <fmt/core.h>
#include <hwy/targets.h>

#include <array>
#include <functional>

#include "bench/baselines/opencv_maps.hpp"
#include "bench/measure/markdown.hpp"
#include "bench/measure/memory.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/workload.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield::bench {
namespace {

constexpr int kRounds = 7;
constexpr int kPatchSide = 3;  // cells
constexpr std::int64_t kPortableTarget = HWY_STATIC_TARGET;
constexpr std::int64_t kEveryTarget = 0;

/// Each job returns the milliseconds that it took.
template <typename... Jobs>
std::array<double, sizeof...(Jobs)> median_ms_of(const Jobs&... each_job) {
  const std::array<std::function<double()>, sizeof...(Jobs)> jobs{each_job...};
  std::array<Samples, jobs.size()> ms;
  for (int round = 0; round < kRounds; ++round) {
    take_turns(jobs.size(), round, [&](std::size_t job) {
      release_freed_memory();
      ms[job].add(jobs[job]());
    });
  }
  std::array<double, jobs.size()> medians{};
  std::ranges::transform(ms, medians.begin(), &Samples::median);
  return medians;
}

double construction_ms(const OccupancyGrid& map, const PlannerOptions& options = {}) {
  const GroundVehicle vehicle = round_vehicle(kRobotRadius);
  const Stopwatch stopwatch;
  const Planner planner(map, vehicle, options);
  return stopwatch.elapsed_ms();
}

void print_against_opencv(const std::vector<Workload>& workloads) {
  Table table({"Map"}, {"Cells", "Threads", "OpenCV ms", "Default ms", "Speed / OpenCV",
                        fmt::format("Prefers {} m, ms", kWideBerth), "Speed / OpenCV"});
  for (const Workload& workload : workloads) {
    const OccupancyGrid& map = workload.map;
    const CellMask free = free_cells(map);
    for (const int threads : {1, 2}) {
      set_thread_limit(threads);
      const auto [opencv, usual, wide] = median_ms_of([&] { return distance_transform_ms(free, threads); },
                                                      [&] { return construction_ms(map); },
                                                      [&] { return construction_ms(map, {kWideBerth}); });
      table.add({workload.name, fmt::format("{} x {}", map.width(), map.height()),
                 std::to_string(thread_limit()), figure(opencv), figure(usual), figure(opencv / usual),
                 figure(wide), figure(opencv / wide)});
    }
  }
  set_thread_limit(1);
  table.print();
}

double construction_ms_on(std::int64_t targets, const OccupancyGrid& map) {
  hwy::SetSupportedTargetsForTest(targets);
  const double ms = construction_ms(map);
  hwy::SetSupportedTargetsForTest(kEveryTarget);
  return ms;
}

void print_vector_targets(const std::vector<Workload>& workloads) {
  const std::int64_t best_target = hwy::SupportedAndGeneratedTargets().front();
  Table table({"Map"}, {fmt::format("{} ms", hwy::TargetName(kPortableTarget)),
                        fmt::format("{} ms", hwy::TargetName(best_target)), "Speed-up"});
  for (const Workload& workload : workloads) {
    const auto [portable, best] =
        median_ms_of([&] { return construction_ms_on(kPortableTarget, workload.map); },
                     [&] { return construction_ms_on(best_target, workload.map); });
    table.add({workload.name, figure(portable), figure(best), figure(portable / best)});
  }
  table.print();
}

std::vector<MapChange> patch_at(Vec2 centre, double resolution, Occupancy occupancy) {
  std::vector<MapChange> changes;
  for (int y = -kPatchSide / 2; y <= kPatchSide / 2; ++y) {
    for (int x = -kPatchSide / 2; x <= kPatchSide / 2; ++x) {
      changes.push_back({centre + resolution * corner_of({x, y}), occupancy});
    }
  }
  return changes;
}

/// At every trip's start, which is known to be free. Each sweep visits all of them, to find the caches cold.
Samples update_ms(Planner& planner, const Workload& workload, Occupancy occupancy) {
  Samples ms;
  for (const Trip& trip : workload.trips) {
    const std::vector<MapChange> changes = patch_at(trip.start, workload.map.frame().resolution(), occupancy);
    const Stopwatch stopwatch;
    planner.update(changes);
    ms.add(stopwatch.elapsed_ms());
  }
  return ms;
}

void print_updates(const std::vector<Workload>& workloads) {
  Table table({"Map"}, {"Rebuild ms", "Block ms", "Free ms", "Worst ms", "Rebuild / block"});
  for (const Workload& workload : workloads) {
    const auto [rebuild] = median_ms_of([&] { return construction_ms(workload.map); });
    Planner planner(workload.map, round_vehicle(kRobotRadius));
    const Samples blocking = update_ms(planner, workload, Occupancy::kOccupied);
    const Samples freeing = update_ms(planner, workload, Occupancy::kFree);
    table.add({workload.name, figure(rebuild), figure(blocking.median()), figure(freeing.median()),
               figure(std::max(blocking.most(), freeing.most())), figure(rebuild / blocking.median())});
  }
  table.print();
}

}  // namespace

void compare_setup() {
  print_heading("Set-up");
  const std::vector<Workload> workloads = load_workloads();
  print_paragraph(fmt::format(
      "All that a Planner does once for a decoded map, against the exact distance transform of OpenCV {} "
      "alone. Both allocate their output from fresh pages. Medians of {} rounds, taken in turns.",
      opencv_version(), kRounds));
  print_against_opencv(workloads);
  print_paragraph(
      "The default set-up on one thread, on Highway's portable target and on this processor's best.");
  print_vector_targets(workloads);
  print_paragraph(
      fmt::format("Planner::update against a new Planner, on one thread. A patch of {0} x {0} cells is "
                  "blocked at each query's start, and later freed; medians over the patches.",
                  kPatchSide));
  print_updates(workloads);
}

}  // namespace wayfield::bench

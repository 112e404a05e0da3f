#include <fmt/core.h>

#include <array>

#include "bench/measure/markdown.hpp"
#include "bench/measure/memory.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/workload.hpp"
#include "estimation/site.hpp"
#include "estimation/track_errors.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield::bench {
namespace {

constexpr std::array kLogs{"intel", "fr079", "mit-csail", "fr-clinic_robotlaser"};
constexpr double kNoFigure = std::numeric_limits<double>::quiet_NaN();

struct Method {
  const char* name;
  int particles;
};

constexpr Method kPoseGraph{"Pose graph", 0};
constexpr std::array kMethods{kPoseGraph, Method{"One hypothesis", 1}, Method{"30 particles", 30}};

struct MappingRun {
  BuiltMap built;
  double cpu_seconds;
  double megabytes;
};

MappingRun mapping_run(std::span<const Sweep> sweeps, const Method& method) {
  std::optional<MappingRun> run;
  const double bytes = peak_bytes_of([&] {
    const CpuStopwatch stopwatch;
    run = {test::mapped(sweeps, {.particles = method.particles}), stopwatch.elapsed_seconds(), 0};
  });
  run.value().megabytes = bytes / 1e6;
  return std::move(run).value();
}

double wall_seconds_on(int threads, std::span<const Sweep> sweeps, const Method& method) {
  set_thread_limit(threads);
  const Stopwatch stopwatch;
  test::mapped(sweeps, {.particles = method.particles});
  const double seconds = stopwatch.elapsed_ms() / 1000;
  set_thread_limit(1);
  return seconds;
}

Table::Row localising_row(const std::string& log, std::span<const Sweep> sweeps, const BuiltMap& built) {
  const CpuStopwatch stopwatch;
  const auto [first, close_share] = test::retraced(sweeps, built);
  const double cpu_seconds = stopwatch.elapsed_seconds();
  const bool found = first < sweeps.size();
  return {log,
          std::to_string(sweeps.size()),
          figure(cpu_seconds),
          found ? std::to_string(first) : "never",
          figure(found ? sweeps[first].time - sweeps.front().time : kNoFigure),
          fmt::format("{:.1f}", found ? 100 * close_share : 0)};
}

void print_real_logs(const std::filesystem::path& folder) {
  Table mapping({"Log", "Method"}, {"CPU s", "Peak MB", "Error m", "Error deg", "Wall s, two threads"});
  Table localising({"Log"}, {"Scans", "CPU s", "Found at scan", "Found at s", "Close %"});
  for (const std::string log : kLogs) {
    std::vector<Sweep> sweeps;
    read_recording(folder / (log + ".clf.bz2"), {}, [&](const Sweep& sweep) { sweeps.push_back(sweep); });
    const std::filesystem::path relations = folder / (log + ".relations");
    for (const Method& method : kMethods) {
      const MappingRun run = mapping_run(sweeps, method);
      const test::RelationErrors errors = std::filesystem::exists(relations)
                                              ? test::relation_errors(run.built.trajectory, relations)
                                              : test::RelationErrors{0, kNoFigure, kNoFigure};
      const bool is_default = method.particles == kPoseGraph.particles;
      mapping.add({is_default ? log : "", method.name, figure(run.cpu_seconds), figure(run.megabytes),
                   figure(errors.metres), figure(errors.degrees),
                   figure(wall_seconds_on(2, sweeps, method))});
      if (is_default) localising.add(localising_row(log, sweeps, run.built));
    }
  }
  print_paragraph(
      "One run each, on one thread unless stated, from sweeps in memory to the drawn map. Memory is the peak "
      "rise in resident memory. Errors are means over the relations of Kümmerle et al. (2009).");
  mapping.print();
  print_paragraph(fmt::format(
      "Each log localised in its pose graph's map, with no start given. CPU includes preparing the map. From "
      "the first pose that is called found, a close one is within {} m of the mapping run's.",
      test::Retracing::kClose));
  localising.print();
}

double worst_error(std::span<const TracePoint> trajectory, std::span<const Pose2> truth) {
  const Pose2 motion = test::truth_from_map(trajectory, truth);
  double worst = 0;
  for (std::size_t i = 0; i < truth.size(); ++i)
    worst = std::max(worst, distance(composed(motion, trajectory[i].pose).position, truth[i].position));
  return worst;
}

void print_growth() {
  constexpr double kRowLength = 100;  // m
  const test::Rig rig{.beams = 450, .field_of_view = kPi, .range = 20, .noise = 0.02, .speed = 2};
  print_paragraph(fmt::format(
      "A simulated drive along every lane of a generated orchard, and one ten times as long. Rows are {} m "
      "long and 4 m apart. The lidar has {} beams with {} m of noise, and the odometry slips by {:g}%. The "
      "error is the worst of any pose, once the whole trajectory is laid on the truth.",
      kRowLength, rig.beams, rig.noise, 100 * rig.slip));
  Table table({"Lanes", "Method"}, {"Scans", "CPU s", "us a scan", "Peak MB", "Worst error m"});
  for (const int lanes : {3, 30}) {
    const test::Drive drive(test::orchard(lanes + 1, kRowLength, 0.5),
                            test::through_the_orchard(lanes + 1, kRowLength), rig);
    for (const Method& method : kMethods) {
      const MappingRun run = mapping_run(drive.sweeps, method);
      table.add({std::to_string(lanes), method.name, std::to_string(drive.sweeps.size()),
                 figure(run.cpu_seconds), figure(1e6 * run.cpu_seconds / drive.sweeps.size()),
                 figure(run.megabytes), figure(worst_error(run.built.trajectory, drive.truth))});
    }
  }
  table.print();
}

}  // namespace

void measure_mapping() {
  print_heading("Mapping and localisation");
  if (const auto data = real_data_folder()) {
    print_real_logs(*data / "logs" / "carmen");
  } else {
    print_paragraph("The real logs were skipped, because WAYFIELD_DATA is not set.");
  }
  print_growth();
}

}  // namespace wayfield::bench

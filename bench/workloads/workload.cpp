#include "bench/workloads/workload.hpp"

#include <array>
#include <cstdlib>

#include "bench/measure/markdown.hpp"
#include "bench/workloads/generators.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/query_file.hpp"

namespace wayfield::bench {
namespace {

struct RealMap {
  std::string_view name;
  std::string_view file;
};

constexpr std::array kRealMaps{
    RealMap{"tb3_sandbox", "nav2/tb3_sandbox.yaml"},
    RealMap{"depot", "nav2/depot.yaml"},
    RealMap{"warehouse", "nav2/warehouse.yaml"},
    RealMap{"100by100_20", "nav2/100by100_20.yaml"},
    RealMap{"polytunnels_nogo", "lcas_polytunnels/nogo/nogo_map.yaml"},
};

Workload real_workload(const std::filesystem::path& data, const RealMap& real) {
  Workload workload{std::string(real.name), load_map(data / "ros_maps" / real.file), {}};
  for (const Query& query : load_queries(data / "queries" / (workload.name + ".csv"))) {
    workload.trips.push_back({query.start.position(), query.goal.position(), query.reference_length});
  }
  return workload;
}

Workload generated_workload(std::string name, OccupancyGrid map) {
  std::vector<Trip> trips =
      random_trips(map, {.count = 50, .room = 2 * kRobotRadius, .least_distance = 2}, 1);
  return {std::move(name), std::move(map), std::move(trips)};
}

}  // namespace

std::optional<std::filesystem::path> real_data_folder() {
  const char* data = std::getenv("WAYFIELD_DATA");
  if (data == nullptr || *data == '\0') return std::nullopt;
  return data;
}

std::vector<Workload> load_workloads() {
  std::vector<Workload> workloads;
  if (const auto data = real_data_folder()) {
    for (const RealMap& real : kRealMaps) workloads.push_back(real_workload(*data, real));
  } else {
    print_paragraph("The real maps were skipped, because WAYFIELD_DATA is not set.");
  }
  workloads.push_back(generated_workload("generated yard", scattered_blocks({.side = 30}, 1)));
  workloads.push_back(generated_workload("generated orchard", orchard(1)));
  return workloads;
}

}  // namespace wayfield::bench

#include "planning/path_oracle.hpp"
#include "support/real_data.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/query_file.hpp"

namespace wayfield {
namespace {

using RealMaps = RealDataTest;

/// Looks at every cell near points a quarter of a cell apart.
bool comes_closer_than(const OccupancyGrid& map, const Path& path, double metres) {
  const double radius = metres / map.frame().resolution();
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 from = map.frame().grid_from_map(path[i - 1].position);
    const Vec2 to = map.frame().grid_from_map(path[i].position);
    for (int k = 0, samples = 1 + static_cast<int>(4 * distance(from, to)); k < samples; ++k) {
      const Vec2 point = between(from, to, 1.0 * k / samples);
      const CellRange near = CellRange{cell_at(point), cell_at(point)}.grown(2 + static_cast<int>(radius));
      for (int y = near.low.y; y < near.high.y; ++y) {
        for (int x = near.low.x; x < near.high.x; ++x) {
          const bool blocked = !map.cells().contains({x, y}) || map[{x, y}] != Occupancy::kFree;
          if (blocked && distance(point, square_of({x, y}).closest_to(point)) < radius) return true;
        }
      }
    }
  }
  return false;
}

/// Plans up to about `most` of the queries, and returns the mean ratio to their reference lengths.
double mean_length_ratio(const OccupancyGrid& map, const std::vector<Query>& queries, double radius,
                         std::size_t most) {
  const GroundVehicle vehicle = round_vehicle(radius);
  const Planner planner(map, vehicle, {.preferred_clearance = 0});
  double sum = 0;
  int count = 0;
  for (std::size_t i = 0; i < queries.size(); i += 1 + queries.size() / most) {
    const Plan plan = planner.plan(queries[i].start, queries[i].goal);
    EXPECT_TRUE(plan.ok()) << plan.reason;
    EXPECT_FALSE(comes_closer_than(map, plan.path, std::max(radius, 1e-3) - 1e-6)) << "query " << i;
    test::expect_drivable(plan.path, vehicle.limits);
    const double reference = queries[i].reference_length.value_or(0);
    if (reference == 0) continue;
    sum += plan.length() / reference;
    ++count;
  }
  return sum / count;
}

TEST_F(RealMaps, RobotRoutesAreSafeAndWithinTwoPercentOfTheBestKnown) {
  for (const auto& [queries, map] : std::vector<std::pair<std::string, std::string>>{
           {"tb3_sandbox", "nav2/tb3_sandbox"},
           {"depot", "nav2/depot"},
           {"warehouse", "nav2/warehouse"},
           {"100by100_20", "nav2/100by100_20"},
           {"polytunnels_nogo", "lcas_polytunnels/nogo/nogo_map"}}) {
    SCOPED_TRACE(queries);
    EXPECT_LT(mean_length_ratio(load_map(data("ros_maps/" + map + ".yaml")),
                                load_queries(data("queries/" + queries + ".csv")), 0.18, 100),
              1.02);
  }
}

TEST_F(RealMaps, MovingAiRoutesAreSafeAndShorterThanTheGridOptimum) {
  for (const auto& file : files_in("movingai", ".map")) {
    SCOPED_TRACE(file);
    EXPECT_LT(mean_length_ratio(load_map(file), load_queries(file.string() + ".scen"), 0, 60), 1);
  }
}

}  // namespace
}  // namespace wayfield

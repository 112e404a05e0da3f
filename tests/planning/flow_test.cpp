#include <gmock/gmock.h>

#include "planning/path_oracle.hpp"
#include "support/real_data.hpp"
#include "support/refusal.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/planning/flow_router.hpp"
#include "wayfield/planning/open_cells.hpp"

namespace wayfield::test {
namespace {

/// A straight channel eight times as long as it is wide, drained at its right end.
struct Channel {
  Channel(int width_in, FlowModel model, double spread_share, int largest_side = 1) : width(width_in) {
    const DistanceField field(OccupancyGrid(8 * width, width));
    const auto solver = std::make_shared<FlowSolver>(
        FlowMesh(field, field.free_cells(), {.largest_side = largest_side}), model);
    const Cell goal{8 * width - width / 2, width / 2};
    flow.emplace(solver, centre_of(goal), solver->mesh().leaf_at(goal),
                 Inflow{solver->mesh().leaf_at({width / 2, width / 2}), spread_share});
  }

  /// The fall in pressure for each cell, between three and five widths along.
  [[nodiscard]] double slope() const {
    const auto at = [&](int widths) {
      return flow->pressure(flow->mesh().leaf_at({widths * width, width / 2}));
    };
    return (at(3) - at(5)) / (2 * width);
  }

  int width;
  std::optional<Flow> flow;
};

void expect_second_order(const std::function<double(int)>& error_at) {
  EXPECT_LT(error_at(8), 0.04);
  EXPECT_LT(error_at(16), error_at(8) / 3);
  EXPECT_LT(error_at(32), error_at(16) / 3);
}

TEST(Flow, DarcyFlowDownAChannelMeetsItsClosedForm) {
  // The conductivity is the square of the distance to the nearer wall, so the channel conducts w³ / 12.
  const auto error_at = [](int width, int largest_side) {
    return std::abs(Channel(width, FlowModel::kDarcy, 0, largest_side).slope() * std::pow(width, 3) / 12 - 1);
  };
  expect_second_order([&](int width) { return error_at(width, 1); });
  EXPECT_LT(error_at(64, 64), 0.05);
}

TEST(Flow, SpreadInflowGrowsEvenlyDownAChannel) {
  // Half of it has joined by the middle.
  expect_second_order([](int width) {
    const double joined = (4 * width + 0.5) / (8 * width);
    return std::abs(Channel(width, FlowModel::kDarcy, 1).slope() * std::pow(width, 3) / 12 / joined - 1);
  });
}

TEST(Flow, StokesFlowDownAChannelIsPoiseuilles) {
  const auto error_at = [](int width, int largest_side) {
    const Channel channel(width, FlowModel::kStokes, 0, largest_side);
    EXPECT_NEAR(channel.slope() * width, 1, largest_side == 1 ? 0.001 : 0.1);
    double worst = 0;
    for (int row = 0; row < width; ++row) {
      const int leaf = channel.flow->mesh().leaf_at({4 * width, row});
      const double y = channel.flow->mesh()[leaf].middle().y;
      worst = std::max(worst, distance(channel.flow->velocity(leaf), {y * (width - y) / 2 / width, 0}));
    }
    return worst / (width / 8.0);
  };
  expect_second_order([&](int width) { return error_at(width, 1); });
  EXPECT_LT(error_at(64, 64), 0.1);
}

/// Checks that every leaf that the goal is joined to drains, and follows some streamlines the whole way.
void expect_convergence(const OccupancyGrid& map, double radius, unsigned seed) {
  const DistanceField field(map);
  const OpenCells open(field, radius, radius);
  const auto solver = std::make_shared<FlowSolver>(
      FlowMesh(field, open.safe().cells.rows, {.radius = radius}), FlowModel::kDarcy);
  const FlowMesh& mesh = solver->mesh();
  if (mesh.size() == 0) return;
  Dice dice(seed);
  const int goal = dice.integer(0, mesh.size() - 1);
  for (const double spread_share : {1.0, 0.1}) {
    const Flow flow(solver, mesh[goal].middle(), goal, {mesh.part_of(goal), spread_share});
    for (int leaf = 0; leaf < mesh.size(); ++leaf) {
      if (leaf == goal || !flow.reaches(leaf)) continue;
      ASSERT_TRUE(std::ranges::any_of(mesh.links(leaf),
                                      [&](const auto& link) { return flow.outflow(leaf, link) > 0; }));
      if (dice.integer(0, mesh.size() / 20) > 0) continue;
      const Polyline line = flow.streamline(mesh[leaf].middle());
      ASSERT_EQ(line.back(), flow.goal());
      for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec2 middle = between(line[i - 1], line[i], 0.5);
        ASSERT_LT(distance(mesh[flow.leaf_near(middle)].box().closest_to(middle), middle), 1e-6);
      }
    }
  }
}

TEST(Flow, LeadsToTheGoalFromEverywhereInClutter) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    expect_convergence(cluttered_map(dice, dice.integer(5, 200), dice.integer(5, 140), dice.integer(0, 150)),
                       dice.real(0.01, 3), seed);
  }
}

using RealFlows = RealDataTest;

TEST_F(RealFlows, LeadToTheGoalFromEverywhereOnEveryMap) {
  for (const auto& [folder, extension] : {std::pair("movingai", ".map"), std::pair("ros_maps", ".yaml")}) {
    for (const auto& file : files_in(folder, extension)) {
      SCOPED_TRACE(file);
      const OccupancyGrid map = load_map(file);
      expect_convergence(map, std::max(0.18 / map.frame().resolution(), 0.01), 1);
    }
  }
}

TEST(Flow, TheMeshHoldsEachOpenCellAndNoOther) {
  Dice dice(1);
  const DistanceField field(cluttered_map(dice, 300, 131, 40));
  const FlowMesh mesh(field, field.free_cells(), {});
  EXPECT_LT(mesh.size(), 300 * 131 / 3);
  for (int y = -1; y <= 131; ++y) {
    for (int x = -1; x <= 300; ++x) {
      const int leaf = mesh.leaf_at({x, y});
      ASSERT_EQ(leaf >= 0, (field.free_cells()[{x, y}]));
      ASSERT_TRUE(leaf < 0 || mesh[leaf].box().closest_to(centre_of({x, y})) == centre_of({x, y}));
    }
  }
}

/// A wall across the middle, with doors centred on these rows.
OccupancyGrid wall_with_doors(std::initializer_list<int> doors) {
  OccupancyGrid map(120, 100);
  fill(map, {{58, 0}, {62, 100}});
  for (const int door : doors) fill(map, {{58, door - 4}, {62, door + 4}}, Occupancy::kFree);
  return map;
}

int door_of(const Path& path) {
  return static_cast<int>(std::lround(
             std::ranges::find_if(path, [](const PathPoint& point) { return point.position.x > 59; })
                 ->position.y /
             10)) *
         10;
}

TEST(FlowPlanner, RanksOneRouteThroughEachDoor) {
  for (const FlowModel model : {FlowModel::kDarcy, FlowModel::kStokes}) {
    const Planner planner(wall_with_doors({20, 50, 90}), round_vehicle(2),
                          {.flow = FlowOptions{.model = model, .routes = 5}});
    const Plan plan = planner.plan({10, 48}, {110, 48});
    ASSERT_EQ(plan.alternatives.size(), 2);
    EXPECT_THAT(
        (std::vector{door_of(plan.path), door_of(plan.alternatives[0]), door_of(plan.alternatives[1])}),
        testing::ElementsAre(50, 20, 90));
    EXPECT_GE(planner.min_clearance(plan.alternatives[1]), 0);
  }
}

TEST(FlowPlanner, TakesANarrowShortCutThatCarriesLittleFlow) {
  OccupancyGrid map(200, 200);
  fill(map, {{60, 0}, {140, 120}});
  fill(map, {{60, 20}, {140, 25}}, Occupancy::kFree);
  const Planner planner(map, round_vehicle(2), {.preferred_clearance = 0, .flow = FlowOptions{}});
  EXPECT_LT(planner.plan({30, 40}, {170, 40}).length(), 160);
}

TEST(FlowPlanner, PrefersAWideDoorToASlitBesideIt) {
  OccupancyGrid map = wall_with_doors({62});
  fill(map, {{58, 48}, {62, 52}}, Occupancy::kFree);
  const Planner planner(map, round_vehicle(2), {.preferred_clearance = 1.2, .flow = FlowOptions{}});
  EXPECT_GT(planner.min_clearance(planner.plan({5, 50}, {115, 50}).path), 1);
}

TEST(FlowPlanner, ArrivesOnOneSampleAndSamplesOnlyTheStrongFlow) {
  OccupancyGrid map = wall_with_doors({20});
  // A room that leads nowhere.
  fill(map, {{0, 70}, {58, 72}});
  fill(map, {{4, 70}, {12, 72}}, Occupancy::kFree);
  EXPECT_TRUE(
      Planner(map, round_vehicle(2), {.flow = FlowOptions{.samples = 1}}).plan({10, 48}, {110, 90}).ok());

  const Plan plan =
      Planner(map, round_vehicle(2), {.flow = FlowOptions{.keep_picture = true}}).plan({10, 48}, {110, 90});
  const FlowPicture& picture = plan.flow_pictures.at(0);
  EXPECT_THAT(picture.samples.size(), testing::AllOf(testing::Ge(50), testing::Le(100)));
  for (const Vec2 sample : picture.samples) EXPECT_FALSE(sample.x < 58 && sample.y > 72);
  for (const Polyline& line : picture.streamlines) EXPECT_LT(distance(line.back(), {110, 90}), 1e-9);
}

TEST(FlowPlanner, SeesAChangeToTheMap) {
  Planner planner(wall_with_doors({20, 50}), round_vehicle(2), {.flow = FlowOptions{}});
  const FlowField before = planner.flow_to({110, 50}).value();
  planner.update(std::vector<MapChange>{{{60, 48.5}}, {{60, 51.5}}});
  EXPECT_EQ(door_of(planner.plan({10, 50}, {110, 50}).path), 20);
  EXPECT_LT(planner.flow_to({110, 50})->direction_at({50, 45})->y, -0.5);
  EXPECT_GT(before.direction_at({50, 45})->y, 0);
}

TEST(FlowField, OneFieldLeadsManyRobotsHomeAndNoneThatIsShutOut) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const OccupancyGrid map = cluttered_map(dice, 90, 70, dice.integer(3, 40));
    GroundVehicle vehicle = round_vehicle(1.5);
    vehicle.limits = {6, 5, 1.5, 3};
    const Planner planner(map, vehicle);
    const Vec2 goal = dice.point_on(map);
    const std::optional<FlowField> field = planner.flow_to(goal);
    if (planner.clearance_at({goal}) < 0.5) continue;
    for (int robot = 0; robot < 20; ++robot) {
      const Vec2 start = dice.point_on(map);
      if (planner.clearance_at({start}) < 0.5) continue;
      const Polyline course = field.value().course_from(start);
      ASSERT_TRUE(!course.empty() || !planner.plan({start.x, start.y}, {goal.x, goal.y}).ok());
      if (course.empty()) continue;
      ASSERT_EQ(course.back(), goal);
      // A cell counts as open by its centre, or by a gap beside it.
      for (const Vec2 point : course) ASSERT_GT(planner.clearance_at({point}), -1.3);
    }
  }
  EXPECT_FALSE(Planner(wall_with_doors({}), round_vehicle(2)).flow_to({110, 50})->direction_at({10, 50}));
  EXPECT_FALSE(Planner(wall_with_doors({}), round_vehicle(2)).flow_to({60, 50}));
}

TEST(FlowField, BendsRoundAMoverButPassesOneThatFillsTheOnlyDoor) {
  GroundVehicle vehicle = round_vehicle(2);
  vehicle.limits = {6, 5, 1.5, 3};
  const Planner planner(wall_with_doors({50}), vehicle);
  const auto gap_to_course = [&](Vec2 place) {
    const std::array movers{Mover{place, {}, 4}};
    const Polyline course = planner.flow_to({110, 50}, {Vec2{5, 50}, movers})->course_from({5, 50});
    EXPECT_EQ(course.back(), (Vec2{110, 50}));
    return distance(std::ranges::min(course, {}, [&](Vec2 point) { return distance(point, place); }), place);
  };
  EXPECT_GT(gap_to_course({30, 51}), 6);
  EXPECT_LT(gap_to_course({60, 50}), 2);
}

TEST(FlowPlanner, RefusesBadOptionsByName) {
  const auto refusal = [](FlowOptions flow) {
    return refusal_of([&] { Planner(OccupancyGrid(9, 9), round_vehicle(1), {.flow = flow}); });
  };
  EXPECT_THAT(refusal({.samples = 0}), testing::HasSubstr("samples"));
  EXPECT_THAT(refusal({.routes = 99}), testing::HasSubstr("routes"));
}

}  // namespace
}  // namespace wayfield::test

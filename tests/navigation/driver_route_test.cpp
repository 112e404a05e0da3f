#include "navigation/trips.hpp"
#include "wayfield/estimation/obstacle_memory.hpp"
#include "wayfield/planning/planner.hpp"

namespace wayfield::test {
namespace {

TEST(Driver, TracksARouteThroughTurnsAndAPivot) {
  Scenario scenario = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}, {37, 10}, {20, 10}, {30, 10}});
  scenario.faults.pose_noise = PoseNoise{0, 0};
  const wayfield::Run run = drive(scenario);
  ASSERT_TRUE(run.succeeded()) << run.reason;
  EXPECT_LT(run.scores.lateral_error_mean, 0.011);
  EXPECT_LT(run.scores.lateral_error_max, 0.07);
}

TEST(Driver, PassesACrateAndAThinPoleWithoutLeavingItsLane) {
  Scenario scenario = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}});
  scenario.polygons = {box(14, 7.5, 14.6, 7.9), box(24, 4.4, 24.05, 4.45)};
  const wayfield::Run run = drive(scenario);
  ASSERT_TRUE(run.succeeded()) << run.reason;
  EXPECT_GT(run.scores.static_clearance, 1.05);
  EXPECT_LT(run.scores.length, 34.5);
}

TEST(Driver, TakesOneOtherLaneWhenItsOwnIsBlocked) {
  Scenario scenario = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}});
  scenario.polygons = {box(29, 5.2, 31, 6.8)};
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const wayfield::Run run = drive(scenario, seed);
    ASSERT_TRUE(run.succeeded()) << run.reason;
    EXPECT_GT(run.scores.static_clearance, 0.8);
    EXPECT_NE(ever(run, [](const Frame& frame) { return frame.pose.position.y > 8; }),
              ever(run, [](const Frame& frame) { return frame.pose.position.y < 4; }));
  }
}

TEST(Driver, GoesRoundAWallThatIsLongerThanItsFirstGrid) {
  const Scenario scenario{.vehicle = built_in_vehicle("jackal"),
                          .mission = {.start = {}, .goals = {{4, 0}}},
                          .polygons = {box(2, -7, 2.2, 7)}};
  const wayfield::Run run = drive(scenario);
  EXPECT_TRUE(run.succeeded()) << run.reason;
}

TEST(Driver, TurnsAwayFromAWallThatItStartsBeside) {
  const wayfield::Run run = drive(trip("tracked", yard(30, 12), {{5, 1.1}, 0}, {{5, 8}}));
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_GT(run.scores.static_clearance, 0.2);
}

TEST(Driver, GetsOutOfADeadEndWithNoMap) {
  OccupancyGrid world = yard(24, 18);
  for (const Polygon& wall : {box(6, 6, 14, 6.3), box(6, 10.7, 14, 11), box(13.7, 6, 14, 11)})
    paint(world, wall);
  for (const char* vehicle : {"tracked", "pioneer", "jackal"}) {
    Scenario scenario = trip(vehicle, world, {{9, 8.5}, 0}, {{19, 8.5}});
    scenario.mission.map = nullptr;
    for (const wayfield::Run& run : {drive(scenario), drive(by_flow(scenario))}) {
      EXPECT_TRUE(run.succeeded()) << vehicle << ": " << run.reason;
      EXPECT_GE(run.scores.static_clearance, scenario.vehicle.clearance) << vehicle;
    }
  }
}

TEST(Driver, DoesNotSwingOrBackIntoWhatItHasNotSeen) {
  // The post is behind the lidar's view, where the tail would swing.
  Scenario scenario = trip("tracked", yard(30, 20), {{15, 10}, 0}, {{5, 10}});
  scenario.mission.map = nullptr;
  scenario.vehicle.clearance = 0.1;
  scenario.polygons = {box(14.6, 9.3, 14.7, 9.4), box(14.6, 10.6, 14.7, 10.7)};
  const wayfield::Run run = drive(scenario);
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_FALSE(ever(run, [](const Frame& frame) { return frame.time < 2 && frame.twist.speed < 0; }));
}

TEST(ObstacleMemory, KeepsAGlimpseCloseBehindWhenItForgetsTheRest) {
  ObstacleMemory memory(GridFrame(0.05), {{}, {200, 200}}, 10);
  const Vec2 vehicle{5, 5};
  const Vec2 close_behind{4.5, 5};
  const Scan nothing_ahead{.first_angle = -0.1, .angle_step = 0.1, .ranges = {8, 8, 8}};
  memory.update(PlacedScan(nothing_ahead, {vehicle}, Lidar{10, 0.2, 3, 10, 0}),
                Polyline{close_behind, {2, 5}});
  memory.forget_glimpses(vehicle, 10, 1);
  EXPECT_EQ(memory.points_near(vehicle, 10), Polyline{close_behind});
}

TEST(Driver, KeepsOutOfAZoneThatTheLidarCannotSee) {
  OccupancyGrid map = yard(20, 12);
  paint(map, box(8, 2, 12, 8), Occupancy::kKeepOut);
  const wayfield::Run run = drive(trip("jackal", map, {{2, 4}, 0}, {{18, 4}}));
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_GT(run.scores.length, 16.2);
}

TEST(Driver, GivesUpAndSaysWhyWhenTheWayIsShut) {
  Scenario scenario = trip("pioneer", yard(14, 5), {{2, 2.5}, 0}, {{12, 2.5}});
  scenario.polygons = {box(7, 0, 7.3, 4.5)};
  const wayfield::Run run = drive(scenario);
  EXPECT_EQ(run.outcome, Outcome::kGaveUp);
  EXPECT_THAT(run.reason, testing::ContainsRegex(R"(no route from the start \([0-9.]{1,6}, [0-9.]{1,6}\))"));
}

TEST(Driver, LeavesAStartAndReachesAGoalInsideItsClearance) {
  const wayfield::Run run = drive(trip("tracked", yard(30, 10), {{3, 1}, 0}, {{27, 1.2}}));
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_GT(run.scores.static_clearance, 0.3);
}

TEST(Driver, CrossesSeededClutterWithNoMapAndNoContact) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    Scenario scenario =
        trip(seed % 2 == 0 ? "jackal" : "pioneer", yard(14, 8), {{1.5, 4}, dice.real(-3, 3)}, {{12.5, 4}});
    scenario.mission.map = nullptr;
    for (int i = 0; i < 30; ++i) {
      const Vec2 at{dice.real(3, 11), dice.real(0.5, 7.5)};
      scenario.polygons.push_back(box(at.x, at.y, at.x + dice.real(0.05, 0.4), at.y + dice.real(0.05, 0.4)));
    }
    const wayfield::Run run = drive(scenario, seed);
    EXPECT_TRUE(run.succeeded()) << seed << ": " << run.reason;
    EXPECT_GE(run.scores.static_clearance, scenario.vehicle.clearance) << seed;
  }
}

TEST(Planner, TakesInChangesInPartsAsItDoesAtOnce) {
  Planner whole(yard(30, 20), built_in_vehicle("pioneer"));
  Planner in_parts(yard(30, 20), built_in_vehicle("pioneer"));
  int unfinished = 0;
  for (int i = 0; i < 200; ++i) {
    const std::array changes{MapChange{{15, 5 + kCell * i}}};
    whole.update(changes);
    unfinished += in_parts.update_in_part(changes, 20'000) ? 0 : 1;
  }
  in_parts.update({});
  EXPECT_GT(unfinished, 100);
  EXPECT_GT(whole.plan({2, 10}, {28, 10}).length(), 27);
  EXPECT_EQ(in_parts.plan({2, 10}, {28, 10}).length(), whole.plan({2, 10}, {28, 10}).length());
}

}  // namespace
}  // namespace wayfield::test

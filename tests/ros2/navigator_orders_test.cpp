#include "ros2/navigator_rig.hpp"

namespace wayfield::ros2 {
namespace {

TEST_F(Ros2Navigator, VisitsGoalsAndThenLeavesTheBaseAlone) {
  run(1);
  EXPECT_EQ(report.status.state, State::kIdle);
  EXPECT_FALSE(report.command);
  navigator->go_to({"map", {ros_pose_of({{8.5, 3}}), ros_pose_of({{5, 4.5}})}});
  expect_arrival({5, 4.5});
  EXPECT_EQ(report.status.goals_reached, 2);
  EXPECT_TRUE(is_near(*report.pose, truth.pose, 0.04, 0.02));
  EXPECT_TRUE(is_near(report.map_from_odometry, map_from_odometry, 0.15, 0.02));
  EXPECT_FALSE(navigator->driver()->particles(10).empty());
  run(1.5);
  EXPECT_FALSE(report.command);
}

TEST_F(Ros2Navigator, TakesANewGoalWithoutStopping) {
  get_going();
  navigator->go_to(goal_at({8.5, 4}));
  run(0.5);
  EXPECT_GT(command.speed, 0.3);
  expect_arrival({8.5, 4});
}

TEST_F(Ros2Navigator, AnEmergencyStopActsAtOnceAndItsReleaseMovesNothing) {
  get_going();
  navigator->emergency_stop(true);
  update();
  expect_standing("emergency_stop");
  navigator->go_to(goal_at({8.5, 3}));
  run(3);
  EXPECT_EQ(report.command, Twist{});
  navigator->emergency_stop(false);
  run(3);
  expect_standing("idle");
  get_going();
  navigator->emergency_stop(true);
  navigator->emergency_stop(false);
  update();
  expect_standing("idle");
}

TEST_F(Ros2Navigator, PauseKeepsTheGoalsHoweverLongAndCancelDropsThem) {
  get_going();
  navigator->pause(true);
  run(15);
  expect_standing("paused");
  navigator->pause(false);
  run(2);
  EXPECT_GT(command.speed, 0.3);
  navigator->cancel();
  run(3);
  expect_standing("idle: cancelled");
}

TEST_F(Ros2Navigator, TakesOverFromAHumanOnlyAtRest) {
  command = {0.6, 0};
  run(2);
  navigator->go_to(goal_at({8.5, 3}));
  run(0.5);
  expect_standing("it stops before it goes on");
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, TransformsGoalsOrRefusesThem) {
  tick();
  navigator->go_to(goal_at(relative_to(map_from_odometry, {{3, 2}}).position, "odom"));
  expect_arrival({3, 2});
  const Vec2 on_the_left = composed(truth.pose, {{0, 1}}).position;
  navigator->go_to(goal_at({0, 1}, "base_link"));
  expect_arrival(on_the_left);
  for (const Poses& bad :
       {goal_at({1, 1}, "moon"), goal_at({1, 1}, ""), goal_at({kNan, 1}), goal_at({1e300, 1}),
        Poses{"map", {}}, Poses{"map", std::vector<RosPose>(Navigator::kMaxGoals + 1)}}) {
    navigator->go_to(bad);
    tick();
    expect_standing("failed: the goal is refused");
  }
  navigator->go_to(goal_at({9e6, -9e6}));
  run(11);
  expect_standing("failed");
  navigator->go_to(goal_at({5, 3}));
  expect_arrival({5, 3});
}

TEST_F(Ros2Navigator, WaitsForAPoseAMountAndABase) {
  begin({.vehicle = scenario.vehicle, .map = scenario.world}, false);
  navigator->go_to(goal_at({4, 3}));
  run(1);
  expect_standing("--mount");
  begin({.vehicle = scenario.vehicle, .map = scenario.world});
  navigator->place_at({"map", {{{1, 1, 0}, 0, 0, 0, 0}}});
  tick();
  expect_standing("the initial pose is refused");
  navigator->go_to(goal_at({4, 3}));
  run(1);
  expect_standing("no initial pose");
  EXPECT_FALSE(report.pose);
  navigator->place_at({"map", {ros_pose_of(composed(truth.pose, {{0.2, 0.1}, 0.1}))}});
  navigator->set_outside_trouble("no base");
  run(1);
  expect_standing("no base");
  navigator->set_outside_trouble("");
  expect_arrival({4, 3});
}

TEST_F(Ros2Navigator, OutlivesAPoseThatNoGridCanReach) {
  begin({.vehicle = scenario.vehicle, .map = scenario.world, .start = truth.pose, .allow_unknown = true});
  tick();
  navigator->place_at(goal_at({5e5, 4e6}));
  tick();
  expect_standing("the initial pose is refused");
  EXPECT_TRUE(is_near(*report.pose, truth.pose, 0.1, 0.05));
}

TEST_F(Ros2Navigator, KeepsOutOfAZoneThatComesOnItsWay) {
  get_going();
  const Box zone{{4.5, 2}, {5, 6}};
  navigator->keep_out({"odom", with_block(blank(), zone)});
  tick();
  expect_standing("the keep-out mask is refused");
  for (int i = 0; i < 400 && navigator->has_goals(); ++i) {
    if (i % 10 == 0) navigator->keep_out({"map", with_block(blank(), zone)});
    tick();
    ASSERT_GT(distance(zone.closest_to(truth.pose.position), truth.pose.position), 0.28);
  }
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, MapsAcrossMissionsAndLetsNoNewPoseTearTheMap) {
  begin({.vehicle = scenario.vehicle, .start = truth.pose});
  for (const Vec2 goal : {Vec2{8.5, 3}, Vec2{2, 1.5}}) {
    navigator->go_to(goal_at(goal));
    expect_arrival(goal);
  }
  navigator->place_at(goal_at({0, 0}));
  tick();
  expect_standing("tear the map");
  const OccupancyGrid built = navigator->driver()->built_map().value();
  const auto is_occupied_near = [&](Vec2 place) {
    const Cell cell = cell_at(built.frame().grid_from_map(place));
    return std::ranges::any_of(std::array{-1, 0, 1}, [&](int step) {
      return built[cell + Cell{step, 0}] == Occupancy::kOccupied;
    });
  };
  for (const Vec2 wall : {Vec2{6, 3}, Vec2{6.4, 3}, Vec2{9.9, 3}}) EXPECT_TRUE(is_occupied_near(wall));
  EXPECT_FALSE(is_occupied_near({5, 3}));
}

TEST_F(Ros2Navigator, TurnsToTheLastGoalsHeadingUnlessItHasNone) {
  navigator->go_to({"map", {ros_pose_of({{3, 3}, -1}), ros_pose_of({{4, 3}, 2.5})}});
  expect_arrival({4, 3});
  EXPECT_NEAR(truth.pose.heading, 2.5, to_radians(4));
  navigator->go_to({"map", {{{4, 1.5, 0}, 0, 0, 0, 0}}});
  expect_arrival({4, 1.5});
  EXPECT_NEAR(truth.pose.heading, -kPi / 2, 0.5);
}

TEST_F(Ros2Navigator, ArrivesAndSaysSoWhereItHasNoRoomToTurn) {
  scenario.vehicle.footprint = Footprint::polygon({{0.6, 0.1}, {-0.6, 0.1}, {-0.6, -0.1}, {0.6, -0.1}});
  truth.pose = {{5, 0.5}, 0};
  begin({.vehicle = scenario.vehicle, .map = scenario.world, .start = truth.pose});
  navigator->go_to({"map", {ros_pose_of({{5, 0.5}, kPi / 2})}});
  run(10);
  expect_standing("arrived: there is no room to turn");
  EXPECT_LT(truth.pose.heading, 0.5);
}

}  // namespace
}  // namespace wayfield::ros2

#include "ros2/navigator_rig.hpp"

namespace wayfield::ros2 {
namespace {

TEST_F(Ros2Navigator, StopsOnBadSensorsAndGoesOnWhenTheyMend) {
  const std::vector<std::pair<std::string, Spoil>> faults{
      {"odometry is refused: its stamp is over",
       [](auto& odometry, auto&, auto&) { odometry.pose.header.stamp -= 5; }},
      {"ahead of the clock", [](auto& odometry, auto&, auto&) { odometry.pose.header.stamp += 1e6; }},
      {"its pose is not finite", [](auto& odometry, auto&, auto&) { odometry.pose.pose.position.x = kNan; }},
      {"its velocity", [](auto& odometry, auto&, auto&) { odometry.linear.x = 1e300; }},
      {"scan is refused: its stamp is over", [](auto&, auto& header, auto&) { header.stamp -= 0.6; }},
      {"tf does not fix", [](auto&, auto& header, auto&) { header.frame = "elsewhere"; }},
      {"number of beams", [](auto&, auto&, auto& laser) { laser.scan.ranges.clear(); }},
      {"under a quarter", [](auto&, auto&, auto& laser) { std::ranges::fill(laser.scan.ranges, kNan); }},
      {"under a quarter", [](auto&, auto&, auto& laser) { std::ranges::fill(laser.scan.ranges, 0.01); }},
      {"angle", [](auto&, auto&, auto& laser) { laser.scan.angle_step = kNan; }},
      {"angle", [](auto&, auto&, auto& laser) { laser.scan.first_angle = kInfinity; }},
      {"range_max is 3.5 m", [](auto&, auto&, auto& laser) { laser.max_range = 3.5; }}};
  navigator->go_to({"map", {ros_pose_of({{8.5, 3}}), ros_pose_of({{2, 3}}), ros_pose_of({{8.5, 3}})}});
  for (const auto& [reason, fault] : faults) {
    run(2);
    ASSERT_NE(command, Twist{}) << reason << report.status.text();
    spoil = fault;
    run(0.6);
    expect_standing(reason);
    run(1.5);
    spoil = sound;
  }
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, StopsWhenMessagesCease) {
  get_going();
  for (int i = 0; i < 4; ++i) {
    now = {now.ros + kPeriod, now.steady + kPeriod};
    update();
  }
  expect_standing("no odometry is coming");
}

TEST_F(Ros2Navigator, AStampThatIsAheadBuysNoTime) {
  get_going();
  spoil = [](auto& odometry, auto&, auto&) { odometry.pose.header.stamp += 0.34; };
  tick();
  spoil = [](auto& odometry, auto&, auto&) { odometry.pose.header.stamp = 1; };
  run(0.4);
  expect_standing("the odometry is refused");
}

TEST_F(Ros2Navigator, StandsForAsLongAsItsSensorsAreFitful) {
  get_going();
  int scans = 0;
  spoil = [&](auto&, auto& header, auto&) { header.stamp -= ++scans % 8 < 6 ? 9 : 0; };
  run(6);
  for (int i = 0; i < 200; ++i) {
    tick();
    ASSERT_EQ(command, Twist{});
  }
  expect_standing("keep breaking off");
  spoil = sound;
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, ACycleThatOutlastsTheBasesTimeoutEndsInAStop) {
  get_going();
  EXPECT_EQ(report.command_at(now.ros + 0.2), command);
  EXPECT_EQ(report.command_at(now.ros + 0.6), Twist{});
  now = {now.ros + 0.6, now.steady + 0.3};
  tick();
  expect_standing("it stops before it goes on");
  // A slow start is no reason to start again.
  for (int i = 0; i < 50 && command == Twist{}; ++i) tick();
  now.ros += 0.6;
  tick();
  EXPECT_NE(command, Twist{});
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, StopsWithTheClockAndDropsItsGoalsIfThatJumpsBack) {
  get_going();
  clock_runs = false;
  run(0.6);
  expect_standing("the clock is not running");
  clock_runs = true;
  run(4);
  EXPECT_GT(command.speed, 0.3);
  now.ros = 5;
  update();
  expect_standing("failed: the clock jumped back");
  run(3);
  expect_standing("failed");
  navigator->go_to(goal_at({8.5, 3}));
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, StandsWhileItIsLost) {
  get_going();
  spoil = [](auto&, auto&, auto& laser) {
    for (float& range : laser.scan.ranges) range *= 1.6F;  // Another room.
  };
  run(5);
  EXPECT_EQ(command, Twist{});
  EXPECT_THAT(report.status.text(), testing::ContainsRegex("waiting: (lost|unsure)"));
}

TEST_F(Ros2Navigator, KeepsItsPoseWhenOdometryRestarts) {
  get_going();
  map_from_odometry = truth.pose;
  tick();
  EXPECT_TRUE(is_near(*report.pose, truth.pose, 0.05, 0.03));
  EXPECT_TRUE(is_near(report.map_from_odometry, map_from_odometry, 0.05, 0.03));
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, KeepsItsPoseWhenTheBaseTakesSecondsToRestart) {
  begin({.vehicle = scenario.vehicle, .start = truth.pose});
  get_going();
  spoil = [](auto& odometry, auto&, auto&) { odometry.pose.header.stamp = 1; };
  run(8);
  map_from_odometry = truth.pose;
  spoil = sound;
  tick();
  EXPECT_TRUE(is_near(*report.pose, truth.pose, 0.1, 0.05));
  expect_arrival({8.5, 3});
}

TEST_F(Ros2Navigator, CyclesAtTheVehiclesRateWhateverTheLidars) {
  for (const int every : {25, 97, 100, 104}) {
    int cycles = 0;
    for (int ms = 0; ms < 5000; ++ms) {
      now = {now.ros + 1e-3, now.steady + 1e-3};
      if (ms % every == 0) {
        navigator->sensors().take_odometry({{{now.ros, "odom"}, "base_link", {}}}, now.ros);
        navigator->sensors().take_scan({now.ros, "base_link"}, {lidar.scan(0, truth.pose), 0, 0, 8}, now.ros);
      }
      cycles += navigator->update(now) ? 1 : 0;
    }
    EXPECT_NEAR(cycles, 50, 1) << every;
  }
}

}  // namespace
}  // namespace wayfield::ros2

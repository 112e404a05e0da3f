#include "navigation/trips.hpp"

namespace wayfield::test {
namespace {

/// A U that opens away from the goal, and then a wall with a narrow door.
OccupancyGrid trap(double door) {
  OccupancyGrid map = yard(12, 9);
  for (const Polygon& wall : {box(4, 3, 4.2, 6), box(2, 3, 4, 3.2), box(2, 5.8, 4, 6),
                              box(7, 0, 7.3, door - 0.45), box(7, door + 0.45, 7.3, 9)})
    paint(map, wall);
  return map;
}

TEST(DriverByFlow, PassesADoorThatItOnlyJustFitsOnCoarseCells) {
  for (const int door : {5, 11, 19, 30}) {
    OccupancyGrid map(80, 40, GridFrame(0.1));
    fill(map, {{40, 0}, {43, 40}});
    fill(map, {{40, door}, {43, door + 7}}, Occupancy::kFree);
    Scenario scenario = by_flow(trip("pioneer", map, {{1, 1}, 0}, {{7, 3}}));
    scenario.faults.pose_noise = PoseNoise{0, 0};
    const wayfield::Run run = drive(scenario);
    EXPECT_TRUE(run.succeeded()) << door << ": " << run.reason;
  }
}

TEST(DriverByFlow, LeavesATrapAndThreadsADoor) {
  for (int seed = 0; seed < 6; ++seed) {
    const wayfield::Run run =
        drive(by_flow(trip("pioneer", trap(1.5 + 1.1 * seed), {{3.2, 4.5}, 0}, {{11, 4.5}})), seed);
    ASSERT_TRUE(run.succeeded()) << run.reason;
    EXPECT_EQ(run.scores.routes_planned, 1);
    EXPECT_LT(run.scores.lateral_error_max, 0.05);
    EXPECT_GE(run.scores.static_clearance, 0.05);
  }
}

TEST(DriverByFlow, ArrivesWhereverItIsPushed) {
  const Scenario scenario = by_flow(trip("pioneer", trap(2), {{1, 1}, 0}, {{11, 4.5}}));
  for (const Pose2 pushed :
       {Pose2{{3.4, 4.5}, 0}, Pose2{{0.5, 8.5}, 2}, Pose2{{7.8, 8}, -3}, Pose2{{6.5, 8}, 0}}) {
    Driver driver(scenario.vehicle, scenario.mission);
    Motion motion{scenario.mission.start, {}};
    // It sees nothing that the map lacks.
    Scan scan{.first_angle = -kPi / 2,
              .angle_step = kPi / 360,
              .ranges = std::vector(361, std::numeric_limits<float>::infinity())};
    Decision decision;
    for (int cycle = 0; cycle < 1500 && decision.state < DriverState::kArrived; ++cycle) {
      if (cycle >= 40 && cycle < 60) motion = {pushed, {}};
      scan.time = 0.1 * cycle;
      const Twist before = decision.command;
      decision = driver.step({scan.time, motion, PoseFix{motion.pose}, &scan});
      motion = advanced(motion, before, scenario.vehicle.limits, 0.1);
    }
    EXPECT_EQ(decision.state, DriverState::kArrived) << decision.reason;
    EXPECT_LT(distance(motion.pose.position, {11, 4.5}), 0.2);
  }
}

TEST(DriverByFlow, FindsAnotherWayPastThingsOnNoMapAndKeepsClearOfWorkers) {
  for (int seed = 0; seed < 4; ++seed) {
    Scenario scenario = by_flow(trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}, {37, 2}, {3, 2}}));
    scenario.polygons = {box(20, 5, 22, 7)};
    scenario.movers = {{{{12.3, 11}, {12.3, 1}}, 0.4 + 0.15 * seed, 0.3}};
    if (seed == 3) scenario.mission.map = nullptr;
    const wayfield::Run run = drive(scenario, seed);
    ASSERT_TRUE(run.succeeded()) << seed << ": " << run.reason;
    EXPECT_GE(run.scores.static_clearance, 0.8);
    EXPECT_GE(run.scores.approach_clearance, 0.8);
  }
}

TEST(DriverByFlow, SolvesALongTripAStretchAtATimeWithoutSlowing) {
  OccupancyGrid map = yard(80, 8);
  for (int post = 1; post < 13; ++post)
    paint(map, box(6 * post, 2 + post % 4, 6 * post + 0.3, 2.3 + post % 4));
  Scenario scenario = by_flow(trip("pioneer", map, {{2, 4}, 0}, {{78, 4}}));
  scenario.faults.pose_noise = PoseNoise{0, 0};
  const wayfield::Run run = drive(scenario);
  ASSERT_TRUE(run.succeeded()) << run.reason;
  EXPECT_THAT(run.scores.routes_planned, testing::AllOf(testing::Ge(4), testing::Le(7)));
  EXPECT_LT(run.scores.duration, 1.15 * 76 / scenario.vehicle.limits.max_speed);
}

}  // namespace
}  // namespace wayfield::test

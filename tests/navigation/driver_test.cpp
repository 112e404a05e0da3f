#include <gmock/gmock.h>

#include "maps/test_maps.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/simulation/simulate.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;

constexpr double kCell = 0.05;

Polygon box(double left, double bottom, double right, double top) {
  return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

void paint(OccupancyGrid& map, const Polygon& area, Occupancy value = Occupancy::kOccupied) {
  const Box bounds = bounds_of(area);
  fill(map, {cell_at(bounds.low / kCell), cell_at(bounds.high / kCell)}, value);
}

OccupancyGrid yard(double width, double height) {
  OccupancyGrid map(static_cast<int>(width / kCell), static_cast<int>(height / kCell), GridFrame(kCell),
                    Occupancy::kOccupied);
  fill(map, map.cells().grown(-2), Occupancy::kFree);
  return map;
}

/// 40 x 12 m, with three lanes along y = 2, 6 and 10 between two rows of posts.
OccupancyGrid lanes() {
  OccupancyGrid map = yard(40, 12);
  for (int post = 0; post < 16; ++post) {
    const double x = 6 + 1.8 * post;
    for (const double y : {4, 8}) paint(map, box(x - 0.1, y - 0.1, x + 0.1, y + 0.1));
  }
  return map;
}

Scenario trip(std::string_view vehicle, const OccupancyGrid& map, Pose2 start, std::vector<Vec2> goals) {
  const auto shared = std::make_shared<const OccupancyGrid>(map);
  return {.vehicle = built_in_vehicle(vehicle),
          .mission = {.start = start, .goals = std::move(goals), .map = shared},
          .world = shared,
          .time_limit = 200};
}

Run drive(const Scenario& scenario, std::uint64_t seed = 0) {
  return simulate(scenario, {.seed = seed, .keep_frames = true});
}

bool ever(const Run& run, const std::function<bool(const Frame&)>& holds) {
  return std::ranges::any_of(run.frames, holds);
}

TEST(Driver, TracksARouteThroughTurnsAndAPivot) {
  Scenario scenario = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}, {37, 10}, {20, 10}, {30, 10}});
  scenario.faults.pose_noise = PoseNoise{0, 0};
  const wayfield::Run run = drive(scenario);
  ASSERT_TRUE(run.succeeded()) << run.reason;
  EXPECT_LT(run.scores.lateral_error_mean, 0.011);
  EXPECT_LT(run.scores.lateral_error_max, 0.07);
}

TEST(Driver, MapsAsItGoesAndThenLocalisesInThatMap) {
  Scenario first = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}, {37, 10}, {3, 10}, {3, 2}, {37, 2}});
  first.mission.map = nullptr;
  const wayfield::Run survey = simulate(first, {.keep_map = true});
  ASSERT_TRUE(survey.succeeded()) << survey.reason;
  EXPECT_LT(survey.scores.pose_error_max, 0.1);

  Scenario second = trip("tracked", lanes(), {{36, 10}, kPi}, {{4, 10}, {4, 6}, {36, 6}});
  second.mission.map = std::make_shared<const OccupancyGrid>(survey.built_map.value());
  second.polygons = {box(14, 7.5, 14.6, 7.9)};
  const wayfield::Run run = simulate(second, {.keep_map = true});
  ASSERT_TRUE(run.succeeded()) << run.reason;
  EXPECT_LT(run.scores.pose_error_max, 0.1);
  EXPECT_GT(run.scores.static_clearance, 0.8);
  EXPECT_FALSE(run.built_map);
}

/// Hands a Driver what a simulated run senses, with a change of its own.
class Tampered final : public VehicleSoftware {
 public:
  Tampered(const Scenario& scenario, const Mission& told, std::function<void(Senses&)> tamper = {})
      : driver_(scenario.vehicle, told), tamper_(std::move(tamper)) {}

  Decision step(const Senses& senses) override {
    Senses changed = senses;
    if (tamper_) tamper_(changed);
    return driver_.step(changed);
  }
  [[nodiscard]] std::optional<Pose2> pose() const override { return driver_.pose(); }

 private:
  Driver driver_;
  std::function<void(Senses&)> tamper_;
};

TEST(Driver, StandsAndSaysSoIfItIsLostOrUnsure) {
  // One map is of somewhere else. In the other, the start is wrong and either end of the yard would fit.
  for (const auto& [map, start, reason] : {std::tuple(yard(9, 5), Pose2{{3, 2}, 0}, "lost"),
                                           std::tuple(lanes(), Pose2{{20, 2}, 1.5}, "unsure where it is")}) {
    const Scenario scenario = trip("tracked", lanes(), {{3, 6}, kPi}, {{6, 2.5}});
    Tampered driver(scenario, trip("tracked", map, start, {{6, 2.5}}).mission);
    const wayfield::Run run = simulate(scenario, driver);
    EXPECT_EQ(run.outcome, Outcome::kGaveUp);
    EXPECT_THAT(run.reason, HasSubstr(reason));
    EXPECT_EQ(run.scores.length, 0);
  }
}

TEST(Driver, FindsItselfIfItsStartWasWrong) {
  OccupancyGrid map = lanes();
  paint(map, box(8, 9.5, 10, 12));
  paint(map, box(12, 0, 17, 0.9));
  const Scenario scenario = trip("tracked", map, {{3, 6}, 0}, {{20, 6}});
  Tampered driver(scenario, trip("tracked", map, {{30, 10}, 2}, {{20, 6}}).mission);
  const wayfield::Run run = simulate(scenario, driver);
  EXPECT_TRUE(run.succeeded()) << run.reason;
}

TEST(Driver, LocalisesWhileItsFixesFail) {
  Scenario scenario = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}, {37, 10}, {3, 10}});
  scenario.faults = {.pose_noise = PoseNoise{}, .odometry_slip = 0.04};
  Tampered driver(scenario, scenario.mission, [](Senses& senses) {
    if (senses.time > 5 && senses.time < 60) senses.fix.reset();
  });
  const wayfield::Run run = simulate(scenario, driver);
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_LT(run.scores.pose_error_max, 0.2);
}

TEST(Driver, IsNotDraggedAlongByACrowdOrALorry) {
  for (const bool has_map : {true, false}) {
    Scenario crowd = trip("pioneer", yard(40, 20), {{3, 3}, 0}, {{37, 3}});
    if (!has_map) crowd.mission.map = nullptr;
    crowd.mission.goal_tolerance = 1.5;
    Scenario lorry = crowd;
    lorry.movers = {{{{7, 7}, {200, 7}}, 0.6, 1.5}};
    for (int i = 0; i < 12; ++i) {
      const Vec2 place{4 + 0.55 * i, 5.0 + i % 3};
      crowd.movers.push_back({{place, place + Vec2{200, 0}}, 0.6, 0.25});
    }
    for (const wayfield::Run& run : {drive(crowd), drive(lorry)}) {
      EXPECT_TRUE(run.succeeded()) << has_map << ": " << run.reason;
      EXPECT_LT(run.scores.pose_error_max, 1.5) << has_map;
    }
  }
}

TEST(Driver, CrossesOpenGroundAndIsNotPutOffBySomethingNewThere) {
  Scenario scenario = trip("pioneer", yard(50, 24), {{3, 12}, 0}, {{47, 21}});
  scenario.polygons = {box(30, 10, 35.5, 12.5)};
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const wayfield::Run run = drive(scenario, seed);
    EXPECT_TRUE(run.succeeded()) << run.reason;
    EXPECT_LT(run.scores.waiting, 1);
  }
}

TEST(Driver, WillNotPassAKeepOutZoneOnAVaguePose) {
  Scenario scenario = trip("pioneer", yard(70, 24), {{3, 12}, 0}, {{67, 12}});
  OccupancyGrid zoned = *scenario.world;
  paint(zoned, box(45, 13.2, 50, 16), Occupancy::kKeepOut);
  scenario.mission.map = std::make_shared<const OccupancyGrid>(zoned);
  scenario.time_limit = 400;
  const wayfield::Run run = drive(scenario);
  EXPECT_EQ(run.outcome, Outcome::kGaveUp);
  EXPECT_THAT(run.reason, HasSubstr("to pass a keep-out zone"));
}

Scenario by_flow(Scenario scenario) {
  scenario.mission.controller = Controller::kFlow;
  return scenario;
}

TEST(Driver, DoesNotWaitForOneWorkerWhereAnotherPaces) {
  for (int i = 0; i < 12; ++i) {
    const double x = 5 + 0.7 * i;
    Scenario scenario = trip("tracked", yard(20, 12), {{2, 6}, 0}, {{18, 6}});
    scenario.movers = {{{{x, 11}, {x, 1}}, 0.8, 0.3}, {{{x + 3, 2}, {x + 2, 10}}, 0.7, 0.3}};
    const wayfield::Run run = drive(i % 2 == 0 ? scenario : by_flow(scenario));
    EXPECT_NE(run.outcome, Outcome::kContact) << i << ": " << run.reason;
  }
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

/// A U that opens away from the goal, and then a wall with a narrow door.
OccupancyGrid trap(double door) {
  OccupancyGrid map = yard(12, 9);
  for (const Polygon& wall : {box(4, 3, 4.2, 6), box(2, 3, 4, 3.2), box(2, 5.8, 4, 6),
                              box(7, 0, 7.3, door - 0.45), box(7, door + 0.45, 7.3, 9)})
    paint(map, wall);
  return map;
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

TEST(Driver, GivesWayToAWorkerWheneverTheyCross) {
  int waited = 0;
  for (int lead = 0; lead < 12; ++lead) {
    Scenario scenario = trip("tracked", yard(24, 24), {{3, 12}, 0}, {{21, 12}});
    const double y = 9 - 0.7 * lead;
    scenario.movers = {{{{12, y}, {12, 23}, {12, 1}}, 0.4 + 0.05 * lead, 0.3}};
    const wayfield::Run run = drive(scenario, lead);
    ASSERT_TRUE(run.succeeded()) << run.reason << " with lead " << lead;
    EXPECT_GT(run.scores.approach_clearance, 0.8) << lead;
    EXPECT_GT(run.scores.mover_clearance, 0.5) << lead;
    waited += static_cast<int>(run.scores.waiting > 0);
  }
  EXPECT_GT(waited, 3);
}

TEST(Driver, IsNotCaughtByAWorkerWhoTurnsBackJustPastTheLane) {
  for (int lead = 0; lead < 10; ++lead) {
    Scenario scenario = trip("tracked", yard(20, 16), {{3, 8}, 0}, {{17, 8}});
    scenario.vehicle.clearance = 0.25;
    scenario.movers = {{{{11, 6 - 0.4 * lead}, {11, 9.2}, {11, 1}}, 0.7, 0.3}};
    const wayfield::Run run = drive(scenario, lead);
    ASSERT_TRUE(run.succeeded()) << run.reason << " with lead " << lead;
    EXPECT_GT(run.scores.approach_clearance, 0.25) << lead;
  }
}

TEST(Driver, EstimatesAMoversVelocityAndTakesNothingFixedForOne) {
  Scenario scenario = trip("tracked", yard(30, 20), {{3, 4}, 0}, {{27, 4}});
  scenario.polygons = {box(8, 6, 8.6, 6.4), box(14, 1, 14.3, 1.3)};
  EXPECT_FALSE(ever(drive(scenario), [](const Frame& frame) { return !frame.tracked_movers.empty(); }));

  scenario.movers = {{{{10, 10}, {28, 16}}, 0.9, 0.4}};
  const Frame frame = drive(scenario).frames.at(120);
  ASSERT_EQ(frame.tracked_movers.size(), 1);
  EXPECT_LT(distance(frame.tracked_movers[0].position, frame.true_movers[0].position), 0.1);
  EXPECT_LT(distance(frame.tracked_movers[0].velocity, frame.true_movers[0].velocity), 0.06);
}

TEST(Driver, StepsAsideForAWorkerWhoComesHeadOn) {
  for (const char* vehicle : {"tracked", "pioneer", "jackal"}) {
    Scenario scenario = trip(vehicle, yard(40, 12), {{3, 6}, 0}, {{30, 6}});
    scenario.movers = {{{{22, 6.1}, {-60, 6.1}}, 0.6, 0.3}};
    for (const wayfield::Run& run : {drive(scenario), drive(by_flow(scenario))})
      EXPECT_TRUE(run.succeeded()) << vehicle << ": " << run.reason;
  }
}

TEST(Driver, LetsAWorkerPassInACorridor) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Scenario scenario = trip(seed % 2 == 0 ? "pioneer" : "jackal", yard(30, 2.8), {{3, 1.4}, 0}, {{20, 1.4}});
    scenario.movers = {{{{20, 1.7}, {-100, 1.7}}, 0.5, 0.3}};
    // Along a bare corridor it has only odometry.
    scenario.mission.goal_tolerance = 1.5;
    for (const wayfield::Run& run : {drive(scenario, seed), drive(by_flow(scenario), seed)})
      EXPECT_TRUE(run.succeeded()) << seed << ": " << run.reason;
  }
}

TEST(Driver, FollowsAWorkerDownALaneFarEnoughBehindToLetThemTurnBack) {
  for (int lead = 0; lead < 6; ++lead) {
    Scenario scenario = trip("tracked", lanes(), {{3, 6}, 0}, {{37, 6}});
    scenario.vehicle.clearance = 0.25;
    scenario.movers = {{{{9.0 + lead, 6}, {28, 6}, {-200, 6}}, 0.7, 0.3}};
    const wayfield::Run run = drive(scenario, lead);
    EXPECT_TRUE(run.succeeded()) << run.reason << " with lead " << lead;
  }
}

TEST(Driver, CopesWithAnyScanRateAndWithOdometryThatReadsHighOrLow) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Scenario scenario = trip(seed % 2 == 0 ? "tracked" : "pioneer", yard(12, 6), {{3, 3}, 2}, {{9.5, 3}});
    scenario.vehicle.lidar = Lidar{8, kPi, 180, seed < 2 ? 2.0 : 50.0, 0.01};
    scenario.faults.odometry_slip = seed < 2 ? 0.02 : 0.1;
    const wayfield::Run run = drive(scenario, seed);
    EXPECT_TRUE(run.succeeded()) << seed << ": " << run.reason;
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

TEST(Driver, GoesRoundAWorkerWhoStandsStill) {
  Scenario scenario = trip("pioneer", yard(14, 8), {{2, 4}, 0}, {{12, 4}});
  scenario.movers = {{{{7, 4}, {7, 4.01}}, 0.001, 0.3}};
  EXPECT_TRUE(drive(scenario).succeeded());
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

TEST(Driver, GoesNoFasterThanItCanStopWithinItsSight) {
  Scenario scenario = trip("jackal", yard(20, 8), {{2, 4}, 0}, {{18, 4}});
  scenario.vehicle.lidar = Lidar{0.7, to_radians(270), 360, 20, 0.005};
  scenario.polygons = {box(10, 3, 10.2, 5)};
  const wayfield::Run run = drive(scenario);
  EXPECT_NE(run.outcome, Outcome::kContact);
  const double fastest = std::sqrt(2 * scenario.vehicle.limits.max_acceleration * (0.7 - 0.21));
  EXPECT_FALSE(ever(run, [&](const Frame& frame) { return frame.twist.speed > fastest; }));
}

TEST(Driver, KeepsOutOfAZoneThatTheLidarCannotSee) {
  OccupancyGrid map = yard(20, 12);
  paint(map, box(8, 2, 12, 8), Occupancy::kKeepOut);
  const wayfield::Run run = drive(trip("jackal", map, {{2, 4}, 0}, {{18, 4}}));
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_GT(run.scores.length, 16.2);
}

TEST(Driver, StopsWhileScansAreMissingAndSaysSo) {
  Scenario scenario = trip("tracked", yard(30, 10), {{3, 5}, 0}, {{27, 5}});
  scenario.faults.lidar_outages = {{5, 10}};
  const wayfield::Run run = drive(scenario);
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_FALSE(ever(
      run, [](const Frame& frame) { return frame.time > 7 && frame.time < 10 && frame.twist.speed != 0; }));
  EXPECT_THAT(run.frames.at(80).reason, HasSubstr("no usable scan"));
}

TEST(Driver, GivesUpAndSaysWhyWhenTheWayIsShut) {
  Scenario scenario = trip("pioneer", yard(14, 5), {{2, 2.5}, 0}, {{12, 2.5}});
  scenario.polygons = {box(7, 0, 7.3, 4.5)};
  const wayfield::Run run = drive(scenario);
  EXPECT_EQ(run.outcome, Outcome::kGaveUp);
  EXPECT_THAT(run.reason, HasSubstr("no route"));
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

TEST(Driver, StandsOnBadSensesAndRefusesABadMission) {
  Driver driver(built_in_vehicle("jackal"), {.start = {}, .goals = {{5, 0}}});
  const Scan blind{0, -1, 0.01, std::vector<float>(200, NAN)};
  EXPECT_EQ(driver.step({.time = 0, .odometry = {}, .scan = &blind}).command, Twist{});
  EXPECT_THAT(driver.step({.time = 0.05, .odometry = {{{NAN, 0}}, {}}}).reason,
              HasSubstr("not a finite number"));
  EXPECT_THROW(Driver(built_in_vehicle("jackal"), {}), InputError);
  EXPECT_THROW(Driver(round_vehicle(0.2), {.start = {}, .goals = {{5, 0}}}), InputError);
}

}  // namespace
}  // namespace wayfield::test

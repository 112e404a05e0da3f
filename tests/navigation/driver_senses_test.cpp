#include "navigation/trips.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/navigation/scan_gate.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;

TEST(Driver, CopesWithAnyScanRateAndWithOdometryThatReadsHighOrLow) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Scenario scenario = trip(seed % 2 == 0 ? "tracked" : "pioneer", yard(12, 6), {{3, 3}, 2}, {{9.5, 3}});
    scenario.vehicle.lidar = Lidar{8, kPi, 180, seed < 2 ? 2.0 : 50.0, 0.01};
    scenario.faults.odometry_slip = seed < 2 ? 0.02 : 0.1;
    const wayfield::Run run = drive(scenario, seed);
    EXPECT_TRUE(run.succeeded()) << seed << ": " << run.reason;
  }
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

TEST(Driver, StopsWhileScansAreMissingAndSaysSo) {
  Scenario scenario = trip("tracked", yard(30, 10), {{3, 5}, 0}, {{27, 5}});
  scenario.faults.lidar_outages = {{5, 10}};
  const wayfield::Run run = drive(scenario);
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_FALSE(ever(
      run, [](const Frame& frame) { return frame.time > 7 && frame.time < 10 && frame.twist.speed != 0; }));
  EXPECT_THAT(run.frames.at(80).reason, HasSubstr("no usable scan"));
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

TEST(Driver, NeedsScansAlsoAfterItsClockHasSteppedBack) {
  Driver driver(built_in_vehicle("jackal"), {.start = {}, .goals = {{5, 0}}});
  const auto after_a_second = [&](double from, bool has_scans) {
    Decision decision;
    for (int cycle = 0; cycle < 20; ++cycle) {
      const Scan scan{from + 0.05 * cycle, -2, 0.02, std::vector<float>(200, INFINITY)};
      decision = driver.step({.time = scan.time, .odometry = {}, .scan = has_scans ? &scan : nullptr});
    }
    return decision;
  };
  EXPECT_EQ(after_a_second(100, true).state, DriverState::kDriving);
  EXPECT_THAT(after_a_second(10, false).reason, HasSubstr("no usable scan"));
  after_a_second(11, true);
  EXPECT_EQ(after_a_second(12, true).state, DriverState::kDriving);
}

TEST(Driver, SlowsDownEnoughToDriveOnLateScansFromAShortLidar) {
  Scenario scenario = trip("pioneer", yard(16, 6), {{2, 3}, 0}, {{14, 3}});
  scenario.vehicle.limits.max_speed = 2;
  scenario.vehicle.limits.max_acceleration = 0.5;
  scenario.vehicle.lidar = Lidar{5, kPi, 180, 20, 0.01};
  scenario.faults.scan_delivery = {0, 0.3, 0.3};
  const wayfield::Run run = drive(scenario);
  EXPECT_TRUE(run.succeeded()) << run.reason;
}

TEST(Driver, StaysArrivedWhenItIsTurnedByHand) {
  Driver driver(built_in_vehicle("jackal"), {.start = {}, .goals = {{0, 0}}});
  driver.redirect({{0, 0}}, nullptr, 0.0);
  EXPECT_EQ(driver.step({.time = 0, .odometry = {}}).state, DriverState::kWaiting);
  const Scan scan{0.05, -2, 0.02, std::vector<float>(200, INFINITY)};
  EXPECT_EQ(driver.step({.time = 0.05, .odometry = {}, .scan = &scan}).state, DriverState::kArrived);
  const Decision turned = driver.step({.time = 0.1, .odometry = {{{}, 1}, {}}});
  EXPECT_EQ(turned.state, DriverState::kArrived);
  EXPECT_EQ(turned.command, Twist{});
}

TEST(Driver, GoesOnSayingThatItCouldNotTurnToItsGoalsHeading) {
  Driver driver(built_in_vehicle("jackal"), {.start = {}, .goals = {{0, 0}}});
  driver.redirect({{0, 0}}, nullptr, 2.0);
  Decision decision;
  // The odometry shows that it never turns.
  for (int cycle = 0; cycle < 400; ++cycle) {
    const Scan scan{0.05 * cycle, -2, 0.02, std::vector<float>(200, INFINITY)};
    decision = driver.step({.time = scan.time, .odometry = {}, .scan = &scan});
  }
  EXPECT_EQ(decision.state, DriverState::kArrived);
  EXPECT_THAT(decision.reason, HasSubstr("no room to turn"));
}

TEST(ScanGate, PlacesALateScanByTheOdometryOfItsStamp) {
  ScanGate gate(0.5);
  // It speeds up along x, so that its last velocity would mislead.
  const auto senses_at = [](double time, const Scan* scan) {
    return Senses{.time = time, .odometry = {{{time * time, 0}}, {2 * time, 0}}, .scan = scan};
  };
  for (int cycle = 0; cycle < 10; ++cycle) gate.admit(senses_at(cycle / 10.0, nullptr));
  Scan scan{0.3, -1, 0.01, std::vector<float>(200, 3)};
  EXPECT_FALSE(gate.admit(senses_at(1, &scan)));
  EXPECT_THAT(gate.trouble_at(1), HasSubstr("over 0.5 s off the clock"));
  scan.time = 0.6;
  EXPECT_NEAR(gate.admit(senses_at(1, &scan)).value().position.x, 0.36 - 1, 1e-9);
  EXPECT_EQ(gate.trouble_at(1), "");
}

TEST(Driver, LosesNoTimeToScansThatAreLateOrLost) {
  Scenario scenario = trip("jackal", lanes(), {{3, 6}, 0}, {{20, 10}});
  const double on_time = drive(scenario).scores.duration;
  scenario.faults.scan_delivery = {0.1, 0.05, 0.2};
  const wayfield::Run run = drive(scenario);
  EXPECT_TRUE(run.succeeded()) << run.reason;
  EXPECT_LT(run.scores.duration, on_time + 1);
  EXPECT_LT(run.scores.pose_error_max, 0.1);
}

TEST(Driver, KeepsItsPoseThroughOutagesAmongClutter) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Dice dice(seed);
    Scenario scenario = trip("jackal", yard(14, 4.5), {{1, 2}, 0}, {{13, 2}});
    scenario.mission.map = nullptr;
    scenario.mission.goal_tolerance = 1;
    for (int i = 0; i < 20; ++i) {
      const Vec2 at{dice.real(3, 11), dice.real(0.2, 4)};
      scenario.polygons.push_back(box(at.x, at.y, at.x + 0.15, at.y + 0.15));
    }
    scenario.faults.scan_delivery = {0.3, 0.1, 0.4};
    for (const double from : {2, 6, 10})
      scenario.faults.lidar_outages.push_back({from + dice.real(0, 1), from + 2});
    const wayfield::Run run = drive(scenario, seed);
    EXPECT_TRUE(run.succeeded()) << seed << ": " << run.reason;
    EXPECT_LT(run.scores.pose_error_max, 0.15) << seed;
  }
}

}  // namespace
}  // namespace wayfield::test

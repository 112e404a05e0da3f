#include "navigation/trips.hpp"
#include "wayfield/navigation/hazards.hpp"
#include "wayfield/navigation/traffic_keeper.hpp"
#include "wayfield/planning/speed_profile.hpp"

namespace wayfield::test {
namespace {

TEST(Driver, DoesNotWaitForOneWorkerWhereAnotherPaces) {
  for (int i = 0; i < 12; ++i) {
    const double x = 5 + 0.7 * i;
    Scenario scenario = trip("tracked", yard(20, 12), {{2, 6}, 0}, {{18, 6}});
    scenario.movers = {{{{x, 11}, {x, 1}}, 0.8, 0.3}, {{{x + 3, 2}, {x + 2, 10}}, 0.7, 0.3}};
    const wayfield::Run run = drive(i % 2 == 0 ? scenario : by_flow(scenario));
    EXPECT_NE(run.outcome, Outcome::kContact) << i << ": " << run.reason;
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

TEST(Driver, GoesRoundAWorkerWhoStandsStill) {
  Scenario scenario = trip("pioneer", yard(14, 8), {{2, 4}, 0}, {{12, 4}});
  scenario.movers = {{{{7, 4}, {7, 4.01}}, 0.001, 0.3}};
  EXPECT_TRUE(drive(scenario).succeeded());
}

TEST(Driver, IsNotStrandedByAnOutageInTheLaneOfAWorkerWhoTurnsBack) {
  for (int i = 0; i < 10; ++i) {
    Scenario scenario = trip("tracked", yard(14, 16), {{2, 6}, 0}, {{12, 6}});
    scenario.movers = {{{{9, 7}, {9, 1}, {9, 15}}, 0.95, 0.35}};
    scenario.faults.lidar_outages = {{4.5 + 0.3 * i, 9.5 + 0.3 * i}};
    const wayfield::Run run = drive(scenario, i);
    EXPECT_TRUE(run.succeeded()) << i << ": " << run.reason;
    EXPECT_GT(run.scores.approach_clearance, 0.8) << i;
  }
}

TEST(HazardFinder, ShunsWhatIsInViewEvenIfItIsTakenToMoveAway) {
  const GroundVehicle vehicle = built_in_vehicle("jackal");
  const Lidar lidar = vehicle.lidar.value_or(Lidar{});
  const Pose2 pose{{5, 5}};
  constexpr double kRadius = 0.3;
  Surroundings surroundings(OccupancyGrid(200, 200, GridFrame(0.05)), false, 3, 8);
  Scan scan{.first_angle = -kPi / 2, .angle_step = kPi / 360, .ranges = std::vector<float>(361)};
  Vec2 centre;
  for (int step = 0; step <= 40; ++step) {
    scan.time = 0.05 * step;
    centre = {0.8, 0.8 * scan.time - 1.6};
    for (std::size_t beam = 0; beam < scan.ranges.size(); ++beam) {
      const Vec2 along = direction(scan.angle_of(beam));
      const double inside = squared(kRadius) - squared(cross(along, centre));
      const bool hits = inside > 0 && dot(along, centre) > 0;
      scan.ranges[beam] = static_cast<float>(hits ? dot(along, centre) - std::sqrt(inside) : kInfinity);
    }
    surroundings.take_in(PlacedScan(scan, pose, lidar));
  }
  ASSERT_EQ(surroundings.movers_at(scan.time).size(), 1);
  const Dwa dwa(vehicle.footprint, vehicle.limits, 0.05);
  const auto hazards =
      HazardFinder(vehicle).find(surroundings, {}, dwa, {pose, {2, 0}}, vehicle.clearance, false);
  EXPECT_TRUE(std::ranges::any_of(hazards, [&](const Hazard& hazard) {
    return distance(hazard.position, centre - Vec2{kRadius, 0}) < 0.02;
  }));
}

TEST(TrafficKeeper, BacksStraightOutOfTheWayOfAWorkerWhoCrossesJustAhead) {
  const GroundVehicle vehicle = built_in_vehicle("tracked");
  const RouteFollower route(time_track(Track{{{0, 0}}, {{10, 0}}}, vehicle.limits), vehicle, 0.1);
  for (const auto& [x, backs] : {std::pair(0.9, true), std::pair(1.5, false)}) {
    const std::array movers{Mover{{x, -2}, {0, 0.9}, 0.35, 3}};
    TrafficKeeper traffic(vehicle, 0.1);
    traffic.watch(route, 0, movers, 0);
    EXPECT_FALSE(traffic.reconsider_refuge(
        route, {}, movers, [](Vec2) { return 1.0; }, 0));
    EXPECT_TRUE(traffic.holds(route));
    EXPECT_EQ(traffic.make_room({}).speed < 0, backs);
    EXPECT_EQ(traffic.make_room({}).turn_rate, 0);
  }
}

TEST(LaneMemory, LendsItsLineToAMoverWhoseCourseIsYetUnsure) {
  LaneMemory lanes;
  lanes.note(std::array{Mover{{0, 5}, {0, 0.8}, 0.3, 3}}, 0);
  EXPECT_LT(distance(lanes.steadied({{0.1, 4}, {0.2, -0.45}, 0.3, 0.5}).velocity, {0, -0.8}), 1e-9);
  for (const Mover& other : {Mover{{2, 4}, {0.2, -0.45}, 0.3, 0.5}, Mover{{0.1, 4}, {0.5, 0.1}, 0.3, 0.5},
                             Mover{{0.1, 4}, {0.2, -0.45}, 0.3, 3}})
    EXPECT_EQ(lanes.steadied(other).velocity, other.velocity);
}

}  // namespace
}  // namespace wayfield::test

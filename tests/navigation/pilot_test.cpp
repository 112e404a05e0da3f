#include <gmock/gmock.h>

#include <atomic>

#include "support/refusal.hpp"
#include "wayfield/core/wind.hpp"
#include "wayfield/simulation/flight.hpp"
#include "wayfield/simulation/flight_judge.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

FlightScenario empty_sky() {
  return {.aircraft = built_in_aircraft("fixed-wing"),
          .mission = {{{-900, -500}, 0}, {{{{-500, -350}, {500, -400}, {550, 300}, {-450, 350}}}}, 60, 75},
          .time_limit = 3000};
}

FlightScenario crowded_sky(std::uint64_t seed) {
  Random random(seed);
  FlightScenario scenario = empty_sky();
  scenario.wind = wind_from(7 * random.uniform(), 5);
  scenario.gust = 1;
  Polygon building{{-60, -60}, {60, -60}, {60, -20}, {-20, -20}, {-20, 60}, {-60, 60}};
  for (Vec2& corner : building) corner = rotated(corner, direction(static_cast<double>(seed)));
  scenario.polygons = {building};
  for (const double side : {1, -1}) {
    const Vec2 centre = 60 * direction(7 * random.uniform());
    const double radius = 240 + 100 * random.uniform();
    Polygon loop;
    for (int i = 0; i < 72; ++i) loop.push_back(centre + radius * direction(side * kPi * i / 36));
    scenario.movers.push_back({loop, 20, 30});
  }
  return scenario;
}

/// Of points on a grid over the required area, by the trace alone.
double share_seen(const FlightScenario& scenario, const Flight& flight) {
  const Area required = required_area(scenario);
  double count = 0;
  double seen = 0;
  for (int i = 0; i < 50 * 40; ++i) {
    const Vec2 point{-500 + 21.0 * (i % 50), -400 + 19.0 * std::floor(i / 50.0)};
    if (std::ranges::none_of(required, [&](const Region& region) { return contains(region, point); }))
      continue;
    ++count;
    seen += std::ranges::any_of(flight.trace,
                                [&](const FlightTracePoint& row) {
                                  return squared_norm(row.state.pose.position - point) < squared(37.5) &&
                                         is_shooting(row);
                                })
                ? 1
                : 0;
  }
  return seen / count;
}

TEST(Pilot, CoversAnEmptySkyAndKeepsToItsLines) {
  FlightScenario scenario = empty_sky();
  scenario.wind = wind_from(1, 8);
  const Flight flight = simulate(scenario);
  EXPECT_TRUE(flight.succeeded()) << flight.reason;
  EXPECT_GT(flight.scores.coverage, 0.999);
  EXPECT_LT(flight.scores.lateral_error_mean, 1);
  EXPECT_EQ(flight.scores.converged_share, 1);
}

TEST(Pilot, KeepsEveryMarginAndLimitAndGoesBackForItsGaps) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const FlightScenario scenario = crowded_sky(seed);
    const Flight flight = simulate(scenario, {.seed = seed, .keep_frames = true});
    EXPECT_TRUE(flight.succeeded()) << flight.reason;
    EXPECT_GT(flight.scores.converged_share, 0.999);
    EXPECT_GT(share_seen(scenario, flight), 0.99);
    EXPECT_EQ(flight.frames[flight.frames.size() - 2].state, PilotState::kRevisiting);
    const TrueWorld world(scenario.polygons, scenario.movers);
    for (const auto& [time, state, camera] : flight.trace) {
      ASSERT_GE(gap_to(scenario.polygons[0], state.pose.position), 50);
      for (const Mover& mover : world.movers_at(time))
        ASSERT_GE(distance(mover.position, state.pose.position), 38);
      ASSERT_TRUE(std::abs(state.bank) <= to_radians(35) && state.airspeed >= 15 && state.airspeed <= 25);
    }
  }
}

TEST(Pilot, StaysOutOfACourtyardTooSmallToTurnIn) {
  FlightScenario scenario = empty_sky();
  scenario.wind = wind_from(to_radians(270), 6);
  scenario.polygons = {
      {{-250, 120}, {200, 120}, {200, -120}, {-250, -120}, {-250, -90}, {170, -90}, {170, 90}, {-250, 90}}};
  const Flight flight = simulate(scenario);
  EXPECT_GE(flight.scores.static_clearance, 50);
  EXPECT_GT(flight.scores.coverage, 0.98);
  EXPECT_NE(flight.outcome, FlightOutcome::kTimeLimit);
}

TEST(Pilot, CirclesWhileTheLidarIsOutAndThenGoesOn) {
  FlightScenario scenario = empty_sky();
  scenario.wind = wind_from(2, 6);
  scenario.faults.lidar_outages = {{100, 400}};
  const Flight flight = simulate(scenario, {.keep_frames = true});
  EXPECT_TRUE(flight.succeeded()) << flight.reason;
  Polyline held;
  for (const FlightFrame& frame : flight.frames) {
    if (frame.time < 104 || frame.time >= 400) continue;
    EXPECT_EQ(frame.state, PilotState::kHolding);
    held.push_back(frame.truth.pose.position);
  }
  const Box bounds = bounds_of(held);
  EXPECT_LT(distance(bounds.low, bounds.high), 700);
}

TEST(Pilot, GivesUpTheInsideOfALargeBuildingAndStaysNear) {
  FlightScenario scenario = empty_sky();
  scenario.polygons = {{{-200, -200}, {200, -200}, {200, 200}, {-200, 200}}};
  const Flight flight = simulate(scenario);
  EXPECT_TRUE(flight.succeeded()) << flight.reason;
  EXPECT_LT(flight.scores.duration, 2000);
  for (const FlightTracePoint& row : flight.trace) ASSERT_LT(norm(row.state.pose.position), 1500);
}

TEST(Pilot, PhotographsASliver) {
  FlightScenario scenario = empty_sky();
  scenario.mission = {{{-900, -500}, 0}, {{{{0, 0}, {8, 0}, {8, 600}, {0, 600}}}}, 250, 300};
  EXPECT_GT(simulate(scenario).scores.coverage, 0.999);
}

TEST(Pilot, PlacesALateScanWhereItWasTaken) {
  FlightScenario scenario = crowded_sky(1);
  scenario.movers.clear();
  scenario.time_limit = 400;
  scenario.faults.scan_delivery = {.least_delay = 1.5, .most_delay = 2};
  const Flight flight = simulate(scenario, {.keep_frames = true});
  EXPECT_GT(flight.scores.static_clearance, 60);
  EXPECT_FALSE(flight.frames.back().outlines->empty());
  const Polygon hull = convex_hull(scenario.polygons[0]);
  for (const FlightFrame& frame : flight.frames) {
    // A wall that is placed wrongly seems to move.
    ASSERT_TRUE(frame.forecasts.empty()) << frame.time;
    for (const auto& [square, outline] : *frame.outlines) {
      for (const Vec2 corner : outline) ASSERT_LT(gap_to(hull, corner), 9) << frame.time;
    }
  }
}

/// One line east along the x axis, with a poor lidar, for a minute.
FlightScenario one_line_past(std::vector<LoopingMover> movers) {
  return {.aircraft = built_in_aircraft("fixed-wing"),
          .mission = {{{-600, 0}, 0}, {{{{-350, -29.9}, {3000, -29.9}, {3000, 29.9}, {-350, 29.9}}}}, 60, 75},
          .movers = std::move(movers),
          .time_limit = 60,
          .faults = {.dropout_share = 0.1, .scan_delivery = {0.1, 0.05, 0.3}}};
}

TEST(Pilot, MissesAMoverThatComesHeadOnThroughTheOneItFollows) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const double lead = 200 + 8.0 * static_cast<double>(seed);
    const FlightScenario scenario =
        one_line_past({{{{lead - 600, 0}, {5000, 0}}, 20, 30}, {{{700, 0}, {-5000, 0}}, 20, 30}});
    EXPECT_GT(simulate(scenario, {.seed = seed}).scores.mover_clearance, 20) << seed;
  }
}

TEST(Pilot, MissesAMoverThatComesOutOfCoverWhileTheLidarIsOut) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    // They pass through each other at 12.5 s, 300 m ahead.
    FlightScenario scenario =
        one_line_past({{{{-300, 0}, {5000, 0}}, 20, 30}, {{{200, 0}, {-5000, 0}}, 20, 30}});
    const double from = 12 + 0.15 * static_cast<double>(seed);
    scenario.faults.lidar_outages = {{from, from + 3}};
    scenario.time_limit = 30;
    EXPECT_GT(simulate(scenario, {.seed = seed}).scores.mover_clearance, 15) << seed;
  }
}

TEST(Pilot, MissesAMoverThatClosesFromTheSideBehindOneThatFliesAlongside) {
  // The second keeps the bearing of the first, 56 degrees to the right, and would hit after 19 s.
  const Vec2 course = 20 * direction(to_radians(68));
  const Vec2 meeting{-220, 0};
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    FlightScenario scenario = one_line_past(
        {{{{-532, -101}, {5000, -101}}, 20, 30}, {{meeting - 19 * course, meeting + 99 * course}, 20, 30}});
    const double from = 10 + 0.1 * static_cast<double>(seed);
    scenario.faults.lidar_outages = {{from, from + 2}};
    scenario.time_limit = 26;
    EXPECT_GT(simulate(scenario, {.seed = seed}).scores.mover_clearance, 12) << seed;
  }
}

TEST(Pilot, MissesAMoverThatWasHiddenBeforeTheFirstScan) {
  // It starts within the lidar's range, 61 degrees to the right, and would hit after 17.5 s.
  const Vec2 meeting{-250, 0};
  const Vec2 hidden{-440, -290};
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    FlightScenario scenario = one_line_past(
        {{{{-539, -108}, {5000, -108}}, 20, 30}, {{hidden, hidden + 9 * (meeting - hidden)}, 20, 30}});
    scenario.faults.lidar_outages = {{10.55, 13.25}};
    scenario.time_limit = 26;
    EXPECT_GT(simulate(scenario, {.seed = seed}).scores.mover_clearance, 20) << seed;
  }
}

TEST(Pilot, GivesRoomToMoversThatTurnCornersTowardIt) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    // The first shows that movers here turn corners. The second comes alongside, and then cuts across.
    const double corner = 530 + 10.0 * static_cast<double>(seed);
    FlightScenario scenario =
        one_line_past({{{{-400, 230}, {-300, 230}, {-300, 330}, {-400, 330}}, 20, 30},
                       {{{1800, 100}, {corner + 130, 100}, {corner + 130, -2000}}, 20, 30}});
    scenario.time_limit = 80;
    EXPECT_GT(simulate(scenario, {.seed = seed}).scores.mover_clearance, 30) << seed;
  }
}

TEST(Pilot, TakesNoScanFromTheFuture) {
  const FlightScenario scenario = empty_sky();
  Pilot pilot(scenario.aircraft, scenario.mission);
  const Scan scan{
      .time = 1e6, .first_angle = -kPi, .angle_step = kPi / 180, .ranges = std::vector(360, INFINITY)};
  AirDecision decision;
  for (int i = 0; i < 20; ++i) decision = pilot.step({i * 0.25, {{{-900 + 5.0 * i, -500}, 0}, 0, 20}, &scan});
  EXPECT_EQ(decision.state, PilotState::kHolding);
}

TEST(Pilot, NeedsScansAlsoAfterItsClockHasSteppedBack) {
  const FlightScenario scenario = empty_sky();
  Pilot pilot(scenario.aircraft, scenario.mission);
  double x = -900;
  const auto after_five_seconds = [&](double from, bool has_scans) {
    AirDecision decision;
    for (int i = 0; i < 20; ++i) {
      const Scan scan{from + i * 0.25, -kPi, kPi / 180, std::vector(360, INFINITY)};
      decision = pilot.step({scan.time, {{{x += 5, -500}, 0}, 0, 20}, has_scans ? &scan : nullptr});
    }
    return decision.state;
  };
  EXPECT_EQ(after_five_seconds(500, true), PilotState::kSurveying);
  EXPECT_EQ(after_five_seconds(10, false), PilotState::kHolding);
  EXPECT_EQ(after_five_seconds(15, true), PilotState::kSurveying);
}

TEST(Pilot, RefusesALidarThatCannotKeepItSafe) {
  const auto refusal_with = [](const auto& change) {
    FlightScenario scenario = empty_sky();
    change(*scenario.aircraft.lidar);
    return refusal_of([&] { Pilot(scenario.aircraft, scenario.mission); });
  };
  EXPECT_THAT(refusal_with([](Lidar& lidar) { lidar.range = 120; }), HasSubstr("247 m or more"));
  EXPECT_THAT(refusal_with([](Lidar& lidar) { lidar.field_of_view = 2; }), HasSubstr("270 or more"));
  EXPECT_THAT(refusal_with([](Lidar& lidar) { lidar.rate = 1; }), HasSubstr("3 or more"));
}

TEST(Pilot, LeavesItsLastGapsWhenItsEnduranceEnds) {
  FlightScenario scenario = crowded_sky(1);
  scenario.mission.endurance = simulate(scenario).scores.duration - 60;
  EXPECT_NEAR(simulate(scenario).scores.duration, scenario.mission.endurance, 1);
}

TEST(Pilot, RepeatsForOneSeedAndLearnsAsItFlies) {
  FlightScenario scenario = crowded_sky(5);
  scenario.time_limit = 300;
  const Flight first = simulate(scenario, {.seed = 7});
  const Flight second = simulate(scenario, {.seed = 7});
  EXPECT_EQ(first.trace.back().state.pose.position, second.trace.back().state.pose.position);
  EXPECT_EQ(first.policy->actor, second.policy->actor);
  EXPECT_NE(first.policy->actor, Policy{}.actor);
}

TEST(Pilot, FliesSafelyOnItsOwnThreads) {
  const Flight flight = simulate(crowded_sky(2), {.pilot = {.threaded = true}});
  EXPECT_TRUE(flight.succeeded()) << flight.reason;
}

TEST(Pilot, AnswersWhileItsOptimiserIsStuck) {
  std::atomic<bool> released = false;
  const auto stuck = [&](const MpcProblem&, const AirControls&) {
    released.wait(false);
    return Steering{};
  };
  const FlightScenario scenario = empty_sky();
  Pilot pilot(scenario.aircraft, scenario.mission, {.threaded = true, .steer = stuck});
  for (int i = 0; i < 3; ++i) {
    const AirDecision decision = pilot.step({i * 0.25, {scenario.mission.start, 0, 20}});
    EXPECT_FALSE(decision.converged);
    EXPECT_NEAR(decision.command.airspeed, 20, 0.1);
  }
  released = true;
  released.notify_all();
}

TEST(Pilot, HoldsOnBadAirDataAndRefusesBadMissions) {
  const FlightScenario scenario = empty_sky();
  Pilot pilot(scenario.aircraft, scenario.mission);
  AirDecision decision;
  for (int i = 0; i < 20; ++i) decision = pilot.step({i * 0.25, {{{NAN, 0}, 0}, 0, 0}});
  EXPECT_EQ(decision.state, PilotState::kHolding);
  EXPECT_LE(std::abs(decision.command.bank), to_radians(35));

  EXPECT_THAT(refusal_of([&] { Pilot(Aircraft{}, scenario.mission); }), HasSubstr("no lidar"));
  EXPECT_THAT(refusal_of([&] {
                Pilot(scenario.aircraft, {{}, scenario.mission.area, 60, 50});
              }),
              HasSubstr("no less than the spacing"));
}

}  // namespace
}  // namespace wayfield

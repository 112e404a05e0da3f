#include "maps/test_maps.hpp"
#include "simulation/scripted.hpp"
#include "wayfield/simulation/followed_route.hpp"
#include "wayfield/simulation/step_times.hpp"

namespace wayfield::test {
namespace {

TEST(Scores, MeasureFromTheHullToFixedThings) {
  Scenario scenario = open_plane();
  EXPECT_EQ(run_holding(scenario, {1, 0}, 6).scores.static_clearance, kInfinity);
  scenario.world = yard_with_block(0.8, Occupancy::kOccupied);
  EXPECT_NEAR(run_holding(scenario, {1, 0}, 6).scores.static_clearance, 0.55, 1e-9);
  scenario.polygons = {{{2, -0.6}, {1, -2}, {3, -2}}};
  EXPECT_NEAR(run_holding(scenario, {1, 0}, 6).scores.static_clearance, 0.35, 1e-9);
  scenario.vehicle.footprint = Footprint::disc(0.4);
  EXPECT_NEAR(run_holding(scenario, {1, 0}, 6).scores.static_clearance, 0.2, 5e-4);
}

TEST(Scores, FollowTheCornersThroughAPivot) {
  Scenario scenario = open_plane();
  scenario.polygons = {{{0, 0.7}, {0.1, 2}, {-0.1, 2}}};
  const Scores scores = run_holding(scenario, {0, -1}, 5).scores;
  EXPECT_NEAR(scores.static_clearance, 0.7 - std::hypot(0.5, 0.25), 5e-4);
  EXPECT_NEAR(scores.turning, 5 - 0.1 - 0.25, 1e-9);
  EXPECT_EQ(scores.length, 0);
}

TEST(Scores, TellApproachingAMoverFromBeingApproached) {
  Scenario scenario = open_plane();
  scenario.movers = {{{{-6, 0}, {50, 0}}, 1.5, 0.3}, {{{9, 0}}, 0, 0.2}};
  const Scores scores = run_holding(scenario, {1, 0}, 6).scores;
  EXPECT_NEAR(scores.mover_clearance, 4.9 - 3.3, 1e-9);
  EXPECT_NEAR(scores.approach_clearance, 8.8 - 5.9, 1e-9);
}

TEST(Scores, AddUpEnergyAsTheModelSays) {
  Scenario scenario = open_plane();
  scenario.energy = {
      .mass = 50, .rolling_resistance = 0.1, .turning_resistance = 0.6, .efficiency = 0.5, .idle_power = 10};
  const double weight = 50 * 9.81;
  EXPECT_NEAR(run_holding(scenario, {1, 0}, 6).scores.energy, (0.1 * weight * 5.4 + 25) / 0.5 + 60, 1e-6);
  const double inertia = 50 * squared(0.5) / 2;
  EXPECT_NEAR(run_holding(scenario, {0, 1}, 5).scores.energy,
              (0.6 * weight / 4 * 4.65 + inertia / 2) / 0.5 + 50, 1e-6);
}

TEST(Scores, MeasureLateralErrorToTheRouteOfTheMoment) {
  Scripted software({});
  software.script = [&](const Senses& senses) {
    software.plans = senses.time < 3 ? 1 : 2;
    software.path = {{{-1, 0.1 * software.plans}}, {{9, 0.1 * software.plans}}};
    return Decision{{1, 0}, senses.time < 6 ? DriverState::kDriving : DriverState::kArrived};
  };
  const Scores scores = simulate(open_plane(), software).scores;
  EXPECT_NEAR(scores.lateral_error_mean, 0.15, 1e-9);
  EXPECT_NEAR(scores.lateral_error_max, 0.2, 1e-9);
  EXPECT_EQ(scores.routes_planned, 2);
}

TEST(FollowedRoute, FindsTheNearestPointOfARouteThatCrossesItself) {
  Dice dice(5);
  Path path{{}};
  for (double heading = 0; path.size() < 500; heading += dice.real(-0.6, 0.7)) {
    path.push_back({path.back().position + dice.real(0.01, 0.5) * direction(heading)});
  }
  FollowedRoute route;
  route.replace(path);
  for (int trial = 0; trial < 500; ++trial) {
    const Vec2 place = path[dice.integer(0, 499)].position + Vec2{dice.real(-2, 2), dice.real(-2, 2)};
    double least = kInfinity;
    for (std::size_t i = 1; i < path.size(); ++i) {
      least =
          std::min(least, distance(place, Segment{path[i - 1].position, path[i].position}.closest_to(place)));
    }
    ASSERT_NEAR(*route.distance_from(place), least, 1e-12);
  }
}

TEST(StepTimes, GiveTheMedianToOnePercent) {
  StepTimes times;
  for (const double milliseconds : {0.0, 40.0, 0.2, 0.37, 3.0}) times.add(milliseconds);
  EXPECT_NEAR(times.median(), 0.37, 0.0037);
  EXPECT_EQ(times.max(), 40);
}

}  // namespace
}  // namespace wayfield::test

#include <gmock/gmock.h>

#include "planning/path_oracle.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr PlannerOptions kShortest{.preferred_clearance = 0};

GroundVehicle disc(double radius, double clearance = 0) {
  GroundVehicle vehicle = round_vehicle(radius);
  vehicle.clearance = clearance;
  vehicle.limits = {8, 8, 1.5, 3};
  return vehicle;
}

GroundVehicle cart(double clearance) {
  GroundVehicle vehicle = disc(0, clearance);
  vehicle.footprint = Footprint::polygon({{6, 4}, {-6, 4}, {-6, -4}, {6, -4}});
  return vehicle;
}

/// 120 x 100, with a wall from x = 58 to 62 that has doors from `first` up to `second`.
OccupancyGrid two_rooms(std::initializer_list<std::pair<int, int>> doors) {
  OccupancyGrid map(120, 100);
  fill(map, {{58, 0}, {62, 100}});
  for (const auto& [low, high] : doors) fill(map, {{58, low}, {62, high}}, Occupancy::kFree);
  return map;
}

double y_in_the_wall(const Path& path) {
  return std::ranges::min(path, {}, [](const PathPoint& point) { return std::abs(point.position.x - 60); })
      .position.y;
}

TEST(Planner, GoesRoundACornerNearlyAsTheTautStringDoes) {
  OccupancyGrid map(200, 200);
  fill(map, {{0, 0}, {100, 100}});
  const Plan plan = Planner(map, disc(10), kShortest).plan({20, 110}, {110, 20});
  const double taut = 2 * 80 + 10 * kPi / 2;
  EXPECT_GE(plan.length(), taut);
  EXPECT_LE(plan.length(), 1.01 * taut);
  EXPECT_EQ(count_pivots(plan.path), 0);
  for (const PathPoint& point : plan.path) EXPECT_LE(std::abs(point.curvature), 1.3 / 10);
}

TEST(Planner, TakesADoorThatNoCellCentreFitsRatherThanADetour) {
  const OccupancyGrid map = two_rooms({{16, 24}, {70, 95}});
  const Plan plan = Planner(map, disc(3.9), kShortest).plan({20, 10}, {100, 30});
  EXPECT_LT(plan.length(), 85);
  EXPECT_EQ(count_pivots(plan.path), 0);
  EXPECT_GE(sampled_clearance(map, Footprint::disc(3.9), plan.path), 0);
}

TEST(Planner, KeepsThePreferredClearanceWhereThereIsRoomAndTheMiddleWhereThereIsNone) {
  const PlannerOptions options{.preferred_clearance = 8};
  const OccupancyGrid wide = two_rooms({{60, 100}});
  const OccupancyGrid narrow = two_rooms({{60, 72}});
  const Footprint hull = Footprint::disc(3);
  EXPECT_THAT(sampled_clearance(wide, hull, Planner(wide, disc(3), options).plan({20, 20}, {100, 20}).path),
              AllOf(testing::Ge(8), testing::Le(9)));
  EXPECT_GT(sampled_clearance(narrow, hull, Planner(narrow, disc(3), options).plan({20, 20}, {100, 20}).path),
            2.3);
}

TEST(Planner, AvoidsASqueezeOnlyIfTheDetourIsShort) {
  const PlannerOptions options{.preferred_clearance = 4};
  EXPECT_GT(y_in_the_wall(
                Planner(two_rooms({{16, 23}, {30, 50}}), disc(3), options).plan({15, 20}, {105, 20}).path),
            30);
  EXPECT_LT(y_in_the_wall(
                Planner(two_rooms({{16, 23}, {80, 100}}), disc(3), options).plan({15, 20}, {105, 20}).path),
            30);
}

TEST(Planner, LeavesAndArrivesAlongHeadingsByCurves) {
  const Plan plan = Planner(OccupancyGrid(200, 200), disc(3)).plan({50, 100, kPi / 2}, {150, 100, kPi / 3});
  EXPECT_EQ(count_pivots(plan.path), 0);
  EXPECT_NEAR(heading_of(plan.path[1].position - plan.path[0].position), kPi / 2, 0.1);
  EXPECT_NEAR(plan.path.back().heading, kPi / 3, 1e-9);
  EXPECT_LT(plan.length(), 115);
}

TEST(Planner, PivotsToLeaveBackward) {
  const Plan plan = Planner(OccupancyGrid(200, 200), disc(3)).plan({50, 100, kPi}, {150, 100});
  EXPECT_EQ(count_pivots(plan.path), 1);
  EXPECT_DOUBLE_EQ(plan.length(), 100);
}

TEST(Planner, DrivesThroughViaPointsWithoutStopping) {
  const std::vector<Waypoint> waypoints{{30, 30}, {150, 40}, {160, 150}, {40, 160}};
  const Plan plan = Planner(OccupancyGrid(200, 200), disc(3)).plan(waypoints);
  for (const Waypoint& via : std::span(waypoints).subspan(1, 2)) {
    const auto point = std::ranges::find(plan.path, via.position(), &PathPoint::position);
    ASSERT_NE(point, plan.path.end());
    EXPECT_GT(point->speed, 2);
  }
}

TEST(Planner, PlansRoutesOfNoLengthAndAlmostNone) {
  const Planner planner(OccupancyGrid(50, 50), disc(3));
  EXPECT_EQ(planner.plan({20, 20}, {20, 20}).path.size(), 1);
  EXPECT_NEAR(planner.plan({20, 20, 0}, {20, 20, 1}).path.back().heading, 1, 1e-12);
  for (const double step : {1e-9, 1e-6, 1e-3, 0.3}) {
    const Plan plan = planner.plan({20, 20, 1}, {20 + step, 20, -1});
    EXPECT_NEAR(plan.path.front().position.x, 20, 1e-8);
    EXPECT_NEAR(plan.path.back().position.x, 20 + step, 1e-8);
    EXPECT_LT(plan.length(), 3 * step);
    EXPECT_TRUE(std::isfinite(plan.travel_time()));
  }
}

TEST(Planner, LeavesAndEntersTheClearanceWithoutGettingCloser) {
  const OccupancyGrid map(200, 100);
  const Plan plan = Planner(map, disc(3, 5), kShortest).plan({20, 4}, {180, 5});
  const auto clearances = sampled_clearances(map, Footprint::disc(3), plan.path);
  EXPECT_NEAR(std::ranges::min(clearances), 1, 1e-9);
  EXPECT_GE(*std::min_element(clearances.begin() + 100, clearances.end() - 100), 5 - 1e-6);
}

TEST(Planner, LeavesATightPassageOnTheGoalsSide) {
  OccupancyGrid map(200, 60);
  fill(map, {{40, 0}, {160, 26}});
  fill(map, {{40, 34}, {160, 60}});
  const Planner planner(map, disc(3, 2));
  EXPECT_NEAR(planner.plan({50, 30}, {185, 30}).length(), 135, 1);
  EXPECT_NEAR(planner.plan({150, 30}, {15, 30}).length(), 135, 1);
  EXPECT_NEAR(planner.plan({90, 30}, {110, 30}).length(), 20, 1);
  EXPECT_EQ(planner.plan({15, 30}, {185, 30}).status, PlanStatus::kUnreachable);
}

TEST(Planner, AnEndInsideTheClearanceExcusesNoDoorFurtherOn) {
  const Planner planner(two_rooms({{46, 54}}), disc(3, 3));
  EXPECT_EQ(planner.plan({5, 50}, {100, 50}).status, PlanStatus::kUnreachable);
  EXPECT_EQ(planner.plan({5, 50}, {115, 50}).status, PlanStatus::kUnreachable);
  EXPECT_EQ(planner.plan({5, 50}, {5, 50}).length(), 0);
}

TEST(Planner, RefusesAClearanceThatIsNowhereToBeHadAndNamesOneThatPasses) {
  OccupancyGrid map(100, 60);
  map[{50, 30}] = Occupancy::kOccupied;
  EXPECT_THAT(Planner(map, disc(2, 40)).plan({10, 28}, {90, 28}).reason, HasSubstr("8.000 m would pass"));
  EXPECT_TRUE(Planner(map, disc(2, 8)).plan({10, 28}, {90, 28}).ok());
}

TEST(Planner, CurvesOutOfACrookedPassage) {
  OccupancyGrid map(200, 120);
  fill(map, {{0, 0}, {140, 120}});
  for (int x = 10; x < 140; ++x) {
    const int middle = 60 + static_cast<int>(15 * std::sin(x / 20.0));
    fill(map, {{x, middle - 8}, {x + 1, middle + 8}}, Occupancy::kFree);
  }
  const Plan plan = Planner(map, disc(3, 8)).plan({31, 74}, {175, 60});
  ASSERT_TRUE(plan.ok()) << plan.reason;
  EXPECT_LE(count_pivots(plan.path), 1);
  EXPECT_GT(sampled_clearance(map, Footprint::disc(3), plan.path), 2);
}

TEST(Planner, AskingForMoreRoomNeverGivesMuchLess) {
  OccupancyGrid map(1000, 1000);
  map[{500, 500}] = Occupancy::kOccupied;
  for (const double preferred : {20, 50, 100, 200, 400}) {
    const Planner planner(map, disc(4), {.preferred_clearance = preferred});
    const Plan plan = planner.plan({420, 500.5}, {580, 500.5});
    EXPECT_GE(planner.min_clearance(plan.path), std::min(preferred, 35.0)) << preferred;
    EXPECT_EQ(count_pivots(plan.path), 0) << preferred;
  }
}

TEST(Planner, BacksOutOfABayThatItCannotTurnIn) {
  OccupancyGrid map(100, 100);
  fill(map, {{0, 0}, {100, 30}});
  fill(map, {{45, 10}, {55, 30}}, Occupancy::kFree);
  const GroundVehicle vehicle = cart(0.5);
  const Plan plan = Planner(map, vehicle).plan({50, 18, -kPi / 2}, {80, 70});
  ASSERT_TRUE(plan.ok()) << plan.reason;
  EXPECT_LT(plan.path[1].speed, 0);
  EXPECT_GE(sampled_clearance(map, vehicle.footprint, plan.path), 0.5);
  expect_drivable(plan.path, vehicle.limits);
}

TEST(Planner, PullsAwayFromAWallThatItIsParkedAlong) {
  const OccupancyGrid map(200, 100);
  const GroundVehicle vehicle = cart(2);
  const Plan plan = Planner(map, vehicle).plan({30, 5, 0}, {170, 5, 0});
  ASSERT_TRUE(plan.ok()) << plan.reason;
  EXPECT_GE(sampled_clearance(map, vehicle.footprint, plan.path), 0.85);
}

TEST(Planner, NamesTheTightestPlaceAndAClearanceThatPasses) {
  const OccupancyGrid map = two_rooms({{10, 17}, {60, 69}});
  const Plan plan = Planner(map, disc(3, 2)).plan({20, 20}, {100, 20});
  EXPECT_EQ(plan.status, PlanStatus::kUnreachable);
  EXPECT_THAT(plan.reason,
              AllOf(HasSubstr("9.000 m wide"), HasSubstr(", 64.500)"), HasSubstr("1.500 m would pass")));
  EXPECT_TRUE(Planner(map, disc(3, 1.5)).plan({20, 20}, {100, 20}).ok());
  EXPECT_THAT(Planner(map, disc(5)).plan({20, 20}, {100, 20}).reason,
              HasSubstr("the vehicle needs 10.000 m"));
  EXPECT_THAT(Planner(two_rooms({}), disc(1)).plan({20, 20}, {100, 20}).reason, HasSubstr("no opening"));
}

TEST(Planner, RefusesExactlyFarFromTheOriginAndFromAnyWall) {
  OccupancyGrid map(4000, 700);
  fill(map, {{3300, 0}, {3302, 690}});
  const Plan plan = Planner(map, disc(5.01)).plan({100.3, 300.7}, {3900.1, 20.9});
  EXPECT_THAT(plan.reason, HasSubstr("10.000 m wide"));
}

TEST(Planner, SaysWhichWaypointIsUnusableAndWhy) {
  const Planner planner(two_rooms({{10, 40}}), disc(3));
  EXPECT_THAT(planner.plan({60, 80}, {10, 10}).reason, HasSubstr("the start (60, 80) is inside a wall"));
  EXPECT_THAT(planner.plan({10, 10}, {56, 80}).reason,
              HasSubstr("at the goal (56, 80) the vehicle's hull is inside"));
  EXPECT_THAT(planner.plan(std::vector<Waypoint>{{10, 10}, {-1e300, 5}, {20, 20}}).reason,
              AllOf(HasSubstr("via point 1"), HasSubstr("off the map")));
  EXPECT_THROW((void)planner.plan({10, NAN}, {20, 20}), InputError);
  EXPECT_THROW(Planner(OccupancyGrid(5, 5), disc(1), {.preferred_clearance = -1}), InputError);
}

TEST(Planner, CrossesTheUnknownAndLeavesTheMapOnlyIfAllowed) {
  OccupancyGrid map = two_rooms({});
  const Planner bold(map, disc(3), {.allow_unknown = true});
  EXPECT_LT(y_in_the_wall(bold.plan({20, 20}, {100, 20}).path), -3);
  fill(map, {{58, 10}, {62, 30}}, Occupancy::kUnknown);
  EXPECT_FALSE(Planner(map, disc(3)).plan({20, 20}, {100, 20}).ok());
  EXPECT_DOUBLE_EQ(Planner(map, disc(3), {.allow_unknown = true}).plan({20, 20}, {100, 20}).length(), 80);
}

TEST(Planner, PlansTheSameOnAScaledAndTurnedMap) {
  const OccupancyGrid plain = two_rooms({{60, 80}});
  const GridFrame frame(0.125, {{500'000, 5'000'000}, 0.7});
  OccupancyGrid placed(plain.width(), plain.height(), frame);
  for (int y = 0; y < plain.height(); ++y) std::ranges::copy(plain.row(y), placed.row(y).begin());
  GroundVehicle small = disc(3 * 0.125);
  small.limits = {1, 1, 1.5, 3};
  const Vec2 start = frame.map_from_grid({20.3, 20.3});
  const Vec2 goal = frame.map_from_grid({100.3, 20.3});
  const Plan expected = Planner(plain, disc(3)).plan({20.3, 20.3, 0.5}, {100.3, 20.3});
  const Plan plan = Planner(placed, small).plan({start.x, start.y, 1.2}, {goal.x, goal.y});
  EXPECT_NEAR(plan.length(), 0.125 * expected.length(), 1e-4);
  EXPECT_NEAR(plan.travel_time(), expected.travel_time(), 1e-3);
}

TEST(Planner, SearchesNoMoreForAShortTripOnAHugeMap) {
  const auto expanded_on = [](int side) {
    OccupancyGrid map(side, side);
    fill(map, {{150, 140}, {155, 170}});
    return Planner(map, disc(3)).plan({120, 150}, {190, 155}).expanded_nodes;
  };
  EXPECT_LE(expanded_on(4000), 2 * expanded_on(300));
}

}  // namespace
}  // namespace wayfield::test

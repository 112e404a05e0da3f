#include <cstdlib>

#include "planning/path_oracle.hpp"
#include "support/seeds.hpp"
#include "wayfield/planning/ridge_search.hpp"

namespace wayfield::test {
namespace {

Vec2 roomy_point(Dice& dice, const OccupancyGrid& map, int tries) {
  const auto blocked = blocked_cells(map);
  Vec2 best = dice.point_on(map);
  for (int i = 0; i < tries || brute_distance(blocked, best) < 0.1; ++i) {
    const Vec2 other = dice.point_on(map);
    if (brute_distance(blocked, other) > brute_distance(blocked, best)) best = other;
  }
  return best;
}

std::vector<Waypoint> random_waypoints(Dice& dice, const OccupancyGrid& map) {
  std::vector<Waypoint> waypoints(dice.integer(2, 3));
  for (Waypoint& waypoint : waypoints) {
    const Vec2 point = roomy_point(dice, map, 3);
    waypoint = {point.x, point.y};
    if (dice.integer(0, 1) == 1) waypoint.heading = dice.real(-kPi, kPi);
  }
  return waypoints;
}

GroundVehicle disc_with_clearance(double radius, double clearance) {
  GroundVehicle vehicle = round_vehicle(radius);
  vehicle.clearance = clearance;
  vehicle.limits = {6, 5, 1.5, 3};
  return vehicle;
}

/// Every promise holds by flow too.
std::optional<FlowOptions> flow_for(unsigned seed) {
  if (seed % 13 < 8) return std::nullopt;
  return FlowOptions{.model = seed % 13 == 12 ? FlowModel::kStokes : FlowModel::kDarcy, .routes = 2};
}

TEST(PlannerProperty, TheWidestDiscPassesAndAWiderOneIsToldHowWide) {
  unsigned squeezed = 0;
  for (unsigned seed = 0; seed < seeds(200); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const OccupancyGrid map = cluttered_map(dice, 60, 45, dice.integer(10, 45));
    const Vec2 start = roomy_point(dice, map, 20);
    const Vec2 goal = roomy_point(dice, map, 20);
    const double widest = brute_widest_radius(map, start, goal);
    const PlannerOptions options{.preferred_clearance = seed % 3, .flow = flow_for(seed)};
    if (widest > 0) {
      const GroundVehicle vehicle = disc_with_clearance(widest, 0);
      const Plan plan = Planner(map, vehicle, options).plan({start.x, start.y}, {goal.x, goal.y});
      ASSERT_TRUE(plan.ok()) << plan.reason;
      ASSERT_GE(sampled_clearance(map, vehicle.footprint, plan.path), -1e-6);
      expect_drivable(plan.path, vehicle.limits);
    }
    const auto blocked = blocked_cells(map);
    const double ends = std::min(brute_distance(blocked, start), brute_distance(blocked, goal));
    if (widest > ends - 0.02) continue;
    ++squeezed;
    const double radius = seed % 2 == 0 ? widest + 0.001 : dice.real(widest + 0.01, ends);
    const Plan refused =
        Planner(map, round_vehicle(radius), options).plan({start.x, start.y}, {goal.x, goal.y});
    ASSERT_EQ(refused.status, PlanStatus::kUnreachable);
    const Bottleneck tightest = refused.tightest.value_or(Bottleneck{.position = {}, .width = -1});
    ASSERT_NEAR(tightest.width, 2 * widest, 1e-6);
    ASSERT_NEAR(brute_distance(blocked, tightest.position), widest, 1e-6);
  }
  EXPECT_GT(squeezed, seeds(200) / 4);
}

TEST(PlannerProperty, ARefusalNamesTheWidestDoorWithoutTracingEveryIsland) {
  for (unsigned seed = 0; seed < seeds(6); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    OccupancyGrid map(900, 900);
    constexpr int kPostsAlong = 29;
    for (int post = 0; post < kPostsAlong * kPostsAlong; ++post) {
      const Cell at{30 * (1 + post % kPostsAlong) + dice.integer(-3, 3),
                    30 * (1 + post / kPostsAlong) + dice.integer(-3, 3)};
      fill(map, {at, at + Cell{2, 2}});
    }
    // Between two rows of posts, and with doors midway between their columns.
    const int wall = 30 * dice.integer(10, 20) + 15;
    fill(map, {{wall, 0}, {wall + 2, 900}});
    int widest = 0;
    for (int door = 0; door < 4; ++door) {
      const int width = dice.integer(1, 7);
      const int y = 30 * (7 * door + dice.integer(1, 6)) + 12;
      fill(map, {{wall, y}, {wall + 2, y + width}}, Occupancy::kFree);
      widest = std::max(widest, width);
    }
    const RidgeRoute way = search_ridge(DistanceField(map), {45, 45}, {855, 855}, 4);
    EXPECT_NEAR(2 * way.radius, widest, 1e-6);
    // The ridge forks at least four times round each post.
    EXPECT_LT(way.expanded_nodes, 2 * kPostsAlong * kPostsAlong);
  }
}

TEST(PlannerProperty, AnyRouteIsSafeAndDrivable) {
  unsigned solved = 0;
  for (unsigned seed = 0; seed < seeds(300); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const OccupancyGrid map = cluttered_map(dice, 90, 70, dice.integer(3, 40));
    GroundVehicle vehicle =
        disc_with_clearance(seed % 7 == 0 ? 0 : dice.real(0, 3), seed % 5 == 0 ? 0 : dice.real(0, 2));
    if (seed % 3 == 0) vehicle.footprint = Footprint::polygon({{2.5, 1}, {-1, 1.2}, {-1, -1.2}, {2.5, -1}});
    PlannerOptions options{.heuristic = seed % 11 == 0 ? Heuristic::kDensity : Heuristic::kDistance,
                           .flow = flow_for(seed)};
    if (seed % 2 == 0) options.preferred_clearance = seed % 4 == 0 ? 0 : dice.real(0, 8);
    const std::vector<Waypoint> waypoints = random_waypoints(dice, map);

    const Planner planner(map, vehicle, options);
    const Plan plan = planner.plan(waypoints);
    const double radius = vehicle.footprint.enclosing_radius() + vehicle.clearance;
    if (!plan.ok()) {
      double widest = kInfinity;
      for (std::size_t i = 1; i < waypoints.size(); ++i) {
        widest =
            std::min(widest, brute_widest_radius(map, waypoints[i - 1].position(), waypoints[i].position()));
      }
      // A polygon or a point never touches: it keeps a hundredth of a cell.
      ASSERT_LT(widest, vehicle.footprint.is_round() ? std::max(radius, 0.01) : radius + 0.01) << plan.reason;
      continue;
    }
    ++solved;
    expect_drivable(plan.path, vehicle.limits);
    ASSERT_EQ(plan.path.front().position, waypoints.front().position());
    ASSERT_EQ(plan.path.back().position, waypoints.back().position());
    auto visit = plan.path.begin();
    for (const Waypoint& waypoint : waypoints) {
      visit = std::find_if(visit, plan.path.end(), [&](const PathPoint& point) {
        return point.position == waypoint.position() &&
               std::abs(wrapped(point.heading - waypoint.heading.value_or(point.heading))) < 1e-6;
      });
      ASSERT_NE(visit, plan.path.end());
    }

    const auto clearances = sampled_clearances(map, vehicle.footprint, plan.path);
    const double least = std::ranges::min(clearances);
    ASSERT_GT(least, -1e-6);
    ASSERT_LE(planner.min_clearance(plan.path), least + 1e-6);
    if (waypoints.size() > 2) continue;
    // Once it is out of the clearance, the route stays out until it last leaves.
    const auto is_out = [&](double clearance) { return clearance > vehicle.clearance + 0.15; };
    const auto first = std::ranges::find_if(clearances, is_out);
    const auto last = std::find_if(clearances.rbegin(), clearances.rend(), is_out).base();
    if (first < last) {
      ASSERT_GE(*std::min_element(first, last), vehicle.clearance - 1e-6);
    }
  }
  EXPECT_GT(solved, seeds(300) / 2);
}

TEST(PlannerProperty, CopesWithTinyNoisyMaps) {
  for (unsigned seed = 0; seed < seeds(1500); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    OccupancyGrid map(dice.integer(1, 12), dice.integer(1, 12));
    for (int i = dice.integer(0, map.width() * map.height() / 2); i > 0; --i) {
      map[cell_at(dice.point_on(map))] = Occupancy::kOccupied;
    }
    GroundVehicle vehicle =
        disc_with_clearance(seed % 4 == 0 ? 0 : dice.real(0, 0.6), seed % 2 * dice.real(0, 1));
    if (seed % 5 == 0)
      vehicle.footprint = Footprint::polygon({{0.4, 0.2}, {-0.2, 0.2}, {-0.2, -0.2}, {0.4, -0.2}});
    const auto pick = [&] {
      return seed % 3 == 0 ? 0.5 * corner_of(cell_at(2 * dice.point_on(map))) : dice.point_on(map);
    };
    const Vec2 start = pick();
    const Vec2 goal = pick();
    const Plan plan = Planner(map, vehicle).plan({start.x, start.y}, {goal.x, goal.y});
    ASSERT_EQ(plan.ok(), plan.reason.empty());
    if (!plan.ok()) continue;
    ASSERT_GE(sampled_clearance(map, vehicle.footprint, plan.path), -1e-6);
    expect_drivable(plan.path, vehicle.limits);
  }
}

TEST(PlannerProperty, AnUpdatedPlannerPlansAsAFreshOneDoes) {
  for (unsigned seed = 0; seed < seeds(30); ++seed) {
    Dice dice(seed);
    OccupancyGrid map = cluttered_map(dice, 200, 150, 60);
    const GroundVehicle vehicle = disc_with_clearance(2, 0.3);
    Planner updated(map, vehicle, {.preferred_clearance = 4});
    for (int round = 0; round < 4; ++round) {
      std::vector<MapChange> changes;
      const Vec2 middle = dice.point_on(map);
      for (int i = 0; i < 40; ++i) {
        const Vec2 point = middle + Vec2{dice.real(-6, 6), dice.real(-6, 6)};
        changes.push_back({point, round % 2 == 0 ? Occupancy::kOccupied : Occupancy::kFree});
        if (map.cells().contains(cell_at(point))) map[cell_at(point)] = changes.back().occupancy;
      }
      updated.update(changes);
    }
    const Planner fresh(map, vehicle, {.preferred_clearance = 4});
    for (int query = 0; query < 10; ++query) {
      const Vec2 start = dice.point_on(map);
      const Vec2 goal = dice.point_on(map);
      const Plan expected = fresh.plan({start.x, start.y}, {goal.x, goal.y});
      const Plan plan = updated.plan({start.x, start.y}, {goal.x, goal.y});
      ASSERT_EQ(plan.reason, expected.reason) << "seed " << seed;
      ASSERT_EQ(plan.length(), expected.length()) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace wayfield::test

#include "navigation/trips.hpp"
#include "wayfield/navigation/hazards.hpp"
#include "wayfield/navigation/shunt.hpp"

namespace wayfield::test {
namespace {

/// Two walls along x that end at `end`, as seen by a vehicle between them with that heading.
std::vector<Hazard> passage(double width, double end, double heading) {
  std::vector<Hazard> hazards;
  for (int i = 0; i < 300; ++i) {
    for (const double y : {width / 2, -width / 2})
      hazards.push_back({rotated({end - 0.01 * i, y}, direction(-heading)), 0.03});
  }
  return hazards;
}

TEST(Shunt, TurnsAHullThatIsWedgedInAPassageAlongItAndOutOfItsMouth) {
  const Footprint hull = built_in_vehicle("jackal").footprint;
  for (const double heading : {0.5, -0.5, kPi - 0.5}) {
    const std::vector<Hazard> hazards = passage(0.56, 0.3, heading);
    const std::optional<Shunt> shunt = shunt_to_room(hull, hazards);
    ASSERT_TRUE(shunt) << heading;
    const Vec2 end = shunt->length * direction(heading + shunt->turn);
    EXPECT_GT(end.x, 0.3);
    EXPECT_LT(end.x, 0.6);
    EXPECT_GT(distance({end.x, std::abs(end.y)}, {0.3, 0.28}), hull.enclosing_radius() + 0.03);
  }
}

TEST(Shunt, IsNotNeededWithRoomAndNotFoundDeepInAPassage) {
  const Footprint hull = built_in_vehicle("jackal").footprint;
  EXPECT_FALSE(shunt_to_room(hull, passage(0.8, 0.3, 0.5)));
  EXPECT_FALSE(shunt_to_room(hull, passage(0.56, 1.5, 0.5)));
}

TEST(Driver, TurnsRoundOnAnEmptyPlaneThoughItsLidarSeesOnlyAhead) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const double front = dice.real(0.2, 0.6);
    const double side = dice.real(0.15, 0.35);
    Scenario scenario{
        .vehicle = {.footprint = Footprint::polygon(box(-front * dice.real(0.4, 1), -side, front, side)),
                    .clearance = 0.1,
                    .lidar = Lidar{8, to_radians(seed % 2 == 0 ? 120 : 180), 180, 10, 0.01}},
        .mission = {.start = {{}, dice.real(2, 4.2)}, .goals = {{3, 0}}},
        .time_limit = 120};
    const wayfield::Run run = simulate(scenario, {.seed = seed});
    EXPECT_TRUE(run.succeeded()) << seed << ": " << run.reason;
  }
}

TEST(HazardFinder, GivesUpNoClearanceToFreeAVehicleThatIsOnlyAtItsEdge) {
  GroundVehicle vehicle = built_in_vehicle("jackal");
  vehicle.clearance = 0.1;
  const Surroundings surroundings(yard(6, 6), false, 3, 8);
  const Dwa dwa(vehicle.footprint, vehicle.limits, 0.05);
  HazardFinder finder(vehicle);
  finder.find(surroundings, {}, dwa, {{{3, 3}}, {}}, vehicle.clearance, false);
  // The wall is at y = 0.1, and the hull 0.165 m to either side.
  for (const double gap : {0.108, 0.1, 0.092}) {
    const auto hazards =
        finder.find(surroundings, {}, dwa, {{{3, 0.265 + gap}}, {}}, vehicle.clearance, true);
    ASSERT_FALSE(hazards.empty());
    for (const Hazard& hazard : hazards) {
      const double now = vehicle.footprint.distance_to(hazard.position);
      EXPECT_GT(hazard.keep, std::min(now, vehicle.clearance) - 1e-4);
      EXPECT_LE(hazard.keep, now);
    }
  }
}

}  // namespace
}  // namespace wayfield::test

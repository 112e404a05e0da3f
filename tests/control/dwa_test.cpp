#include "wayfield/control/dwa.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "maps/test_maps.hpp"

namespace wayfield::test {
namespace {

constexpr double kPeriod = 0.1;

std::vector<Hazard> scattered(Dice& dice, const Footprint& hull, double keep) {
  std::vector<Hazard> hazards;
  while (hazards.size() < 25) {
    const Vec2 point{dice.real(-1, 3.5), dice.real(-2.5, 2.5)};
    if (hull.distance_to(point) > keep) hazards.push_back({point, keep});
  }
  return hazards;
}

TEST(Dwa, TakesTheWantedCommandWhereNothingIsNear) {
  const GroundVehicle vehicle = built_in_vehicle("tracked");
  const Dwa dwa(vehicle.footprint, vehicle.limits, kPeriod);
  const Twist command = dwa.choose({0.5, 0.1}, {0.53, 0.137}, {}).command;
  EXPECT_NEAR(command.speed, 0.53, 1e-12);
  EXPECT_NEAR(command.turn_rate, 0.137, 1e-12);
}

TEST(Dwa, LooksAsFarAsTheTrueBrakingDistance) {
  // From 1 m/s at 0.8 m/s^2 a stop takes 1.25 s, which is past the published horizon.
  const GroundVehicle vehicle = built_in_vehicle("tracked");
  const Dwa dwa(vehicle.footprint, vehicle.limits, kPeriod);
  const auto wall_at = [](double gap) {
    std::vector<Hazard> wall;
    for (int i = -60; i <= 60; ++i) wall.push_back({{0.6 + gap, 0.05 * i}});
    return wall;
  };
  EXPECT_EQ(dwa.choose({1, 0}, {1, 0}, wall_at(1.0)).command.speed, 1);
  EXPECT_LT(dwa.choose({1, 0}, {1, 0}, wall_at(0.72)).command.speed, 1);
  EXPECT_FALSE(dwa.choose({1, 0}, {1, 0}, wall_at(0.6)).admissible);
}

TEST(Dwa, TheBaseCanStopFromEveryCommandThatItAdmits) {
  int admitted = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    Dice dice(seed);
    const GroundVehicle vehicle = built_in_vehicle(built_in_vehicle_names()[seed % 3]);
    const MotionLimits& limits = vehicle.limits;
    const Dwa dwa(vehicle.footprint, limits, kPeriod);
    const std::vector<Hazard> hazards = scattered(dice, vehicle.footprint, 0.05);
    const auto any_twist = [&] {
      return Twist{dice.real(-0.3, 1) * limits.max_speed, dice.real(-1, 1) * limits.max_turn_rate};
    };
    Motion motion{{}, any_twist()};
    const DwaChoice choice = dwa.choose(motion.twist, any_twist(), hazards);
    if (!choice.admissible) continue;
    ++admitted;
    for (Twist command = choice.command; motion.twist != Twist{}; command = dwa.braking(motion.twist)) {
      for (int part = 0; part < 10; ++part) {
        motion = advanced(motion, command, limits, kPeriod / 10);
        for (const Hazard& hazard : hazards) {
          ASSERT_GT(vehicle.footprint.distance_to(relative_to(motion.pose, {hazard.position}).position), 0.03)
              << seed;
        }
      }
    }
  }
  EXPECT_GT(admitted, 300);
}

TEST(Dwa, GivesTheSameMarginsOnEveryVectorTarget) {
  const GroundVehicle vehicle = built_in_vehicle("tracked");
  const Dwa dwa(vehicle.footprint, vehicle.limits, kPeriod);
  Dice dice(1);
  const std::vector<Hazard> hazards = scattered(dice, vehicle.footprint, 0.1);
  std::vector<StoppingPath> paths;
  for (const Twist command : dwa.candidates({0.8, 0.3}, {1, 0}))
    paths.push_back(dwa.stopping_path({0.8, 0.3}, command));
  const std::vector<float> expected = dwa.margins(paths, hazards);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(dwa.margins(paths, hazards), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace wayfield::test

#include "wayfield/core/vehicle.hpp"

#include <gmock/gmock.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

auto refused_with(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

TEST(Footprint, KnowsItsDiscs) {
  const Footprint hull = Footprint::polygon({{4, 3}, {-1, 3}, {-1, -3}, {4, -3}, {4, 3}});
  EXPECT_EQ(hull.corners().size(), 4);
  EXPECT_DOUBLE_EQ(hull.enclosing_radius(), 5);
  EXPECT_DOUBLE_EQ(hull.inscribed_radius(), 1);
  EXPECT_LT(distance(hull.corners_at({{10, 0}, kPi / 2})[0], {7, 4}), 1e-12);
}

TEST(Footprint, RefusesImpossibleShapes) {
  EXPECT_THAT([] { Footprint::disc(-1); }, refused_with("radius is -1, but must be 0 or more"));
  EXPECT_THAT([] { Footprint::disc(NAN); }, refused_with("must be finite"));
  EXPECT_THAT([] { Footprint::polygon({{1, 1}, {-1, 1}}); }, refused_with("has 2 corners"));
  EXPECT_THAT(
      [] {
        Footprint::polygon({{1, 1}, {-1, -1}, {-1, 1}, {1, -1}});
      },
      refused_with("crosses itself"));
  EXPECT_THAT([] { Footprint::polygon({{1, 1}, {0, 0}, {2, 2}}); }, refused_with("no area"));
  EXPECT_THAT([] { Footprint::polygon({{1, 1}, {2, 1}, {2, 2}}); }, refused_with("must hold (0, 0)"));
}

TEST(Vehicle, NamesTheBadField) {
  GroundVehicle vehicle = built_in_vehicle("tracked");
  vehicle.limits.max_speed = 0;
  EXPECT_THAT([&] { vehicle.validate(); }, refused_with("max_speed is 0, but must be above 0"));
  EXPECT_THAT([] { built_in_vehicle("tank"); }, refused_with("jackal, pioneer, tracked"));
}

}  // namespace
}  // namespace wayfield

#include "wayfield/io/vehicle_file.hpp"

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

class VehicleFile : public FileTest {
 protected:
  GroundVehicle load(std::string_view text) { return load_vehicle(folder.write("mower.yaml", text)); }
  std::string refused(std::string_view text) {
    return refusal([&] { load(text); });
  }
};

TEST_F(VehicleFile, ReadsEveryField) {
  const GroundVehicle vehicle = load(R"(
type: differential
footprint: [[0.4, 0], [-0.2, 0.3], [-0.2, -0.3]]
clearance: 0.1
max_speed: 1.2
max_acceleration: 0.7
max_turn_rate_deg: 45
max_turn_acceleration_deg: 360
lidar: {range: 12, field_of_view_deg: 180, beams: 500, rate: 15, noise: 0.03})");
  EXPECT_EQ(vehicle.name, "mower");
  EXPECT_EQ(vehicle.footprint.corners(), (Polygon{{0.4, 0}, {-0.2, 0.3}, {-0.2, -0.3}}));
  EXPECT_EQ(vehicle.clearance, 0.1);
  EXPECT_EQ(vehicle.limits.max_speed, 1.2);
  EXPECT_EQ(vehicle.limits.max_acceleration, 0.7);
  EXPECT_DOUBLE_EQ(vehicle.limits.max_turn_rate, kPi / 4);
  EXPECT_DOUBLE_EQ(vehicle.limits.max_turn_acceleration, 2 * kPi);
  ASSERT_TRUE(vehicle.lidar);
  EXPECT_EQ(vehicle.lidar->range, 12);
  EXPECT_DOUBLE_EQ(vehicle.lidar->field_of_view, kPi);
  EXPECT_EQ(vehicle.lidar->beams, 500);
  EXPECT_EQ(vehicle.lidar->rate, 15);
  EXPECT_EQ(vehicle.lidar->noise, 0.03);
}

TEST_F(VehicleFile, ARadiusIsEnough) {
  const GroundVehicle vehicle = load("Radius: 0.3");
  EXPECT_EQ(vehicle.footprint.enclosing_radius(), 0.3);
  EXPECT_EQ(vehicle.clearance, 0);
  EXPECT_EQ(vehicle.limits.max_speed, MotionLimits().max_speed);
  EXPECT_FALSE(vehicle.lidar);
}

TEST_F(VehicleFile, AFootprintMayStandInQuotes) {
  EXPECT_EQ(load("footprint: \"[ [1, 0], [-1, 1], [-1, -1] ]\"").footprint.corners(),
            (Polygon{{1, 0}, {-1, 1}, {-1, -1}}));
  EXPECT_EQ(refused("\nfootprint: '[[1, 0], [-1, x], [-1, -1]]'"),
            "mower.yaml, line 2: footprint[1][1] is 'x', but must be a finite number");
}

TEST_F(VehicleFile, ABuiltInNameNeedsNoFile) {
  EXPECT_EQ(load_vehicle("Jackal").name, "jackal");
  EXPECT_THAT(refusal([] { load_vehicle("jakal"); }), HasSubstr("there are jackal, "));
  EXPECT_EQ(refusal([] { load_vehicle("no-such.yaml"); }), "no-such.yaml: there is no such file");
}

TEST_F(VehicleFile, RefusesUnknownAndRepeatedKeys) {
  EXPECT_EQ(
      refused("radius: 1\nmax_turn_rate: 2"),
      "mower.yaml, line 2: the key 'max_turn_rate' is unknown; the nearest valid key is 'max_turn_rate_deg'");
  EXPECT_EQ(refused("radius: 1\nlidar:\n  rnage: 2"),
            "mower.yaml, line 3: the key 'rnage' is unknown; the nearest valid key is 'range'");
  EXPECT_EQ(refused("radius: 1\nclearance: 0\nradius: 2"),
            "mower.yaml, line 3: radius is given twice, here and on line 1");
}

TEST_F(VehicleFile, NamesTheLineAndTheRule) {
  EXPECT_EQ(refused("airspeed: 18\ntype: fixed_wing"),
            "mower.yaml, line 2: this is a fixed_wing aircraft, but a route on the ground needs type: "
            "differential");
  EXPECT_EQ(refused("type: ackermann"), "mower.yaml, line 1: type is 'ackermann', but must be differential");
  EXPECT_EQ(refused("clearance: 1"), "mower.yaml: the vehicle must have a radius or a footprint");
  EXPECT_EQ(refused("radius: 1\nfootprint: [[1, 0], [-1, 1], [-1, -1]]"),
            "mower.yaml, line 2: the vehicle has a radius and a footprint, but must have only one");
  EXPECT_EQ(refused("radius: .inf"), "mower.yaml, line 1: radius is '.inf', but must be a finite number");
  EXPECT_EQ(refused("radius: 1\nmax_turn_rate_deg: -90"),
            "mower.yaml, line 2: max_turn_rate_deg is -90, but must be above 0");
  EXPECT_EQ(refused("radius: 1\nlidar: {range: 5}"),
            "mower.yaml, line 2: the key 'lidar.field_of_view_deg' is missing");
  EXPECT_EQ(refused("footprint:\n- [1, 0]\n- [0,5, 0,5]"),
            "mower.yaml, line 3: footprint[1] is a list of 4, but must be [x, y], with decimal points");
  EXPECT_THAT(refused("footprint: [[1, 0], [0, 1]]"),
              HasSubstr("mower.yaml, line 1: footprint has 2 corners"));
  EXPECT_THAT(refused("radius:\xC2\xA0"
                      "1\nclearance: 0"),
              HasSubstr("no-break spaces"));
}

}  // namespace
}  // namespace wayfield

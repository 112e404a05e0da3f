#include "wayfield/io/aircraft_file.hpp"

#include "io/file_test.hpp"
#include "wayfield/io/vehicle_file.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

class AircraftFile : public FileTest {
 protected:
  std::string write(std::string_view text) { return folder.write("wing.yaml", text); }
  std::string refused(std::string_view text) {
    return refusal([&] { load_aircraft(write(text)); });
  }
};

TEST_F(AircraftFile, ReadsEveryField) {
  const Aircraft aircraft = load_aircraft(write(R"(
min_airspeed: 11
max_airspeed: 19
airspeed: 13
type: fixed_wing
max_acceleration: 1.5
max_bank_deg: 45
roll_time_constant: 0.4
max_climb_rate: 3
max_sink_rate: 4
clearance: 30
separation: 5
lidar: {range: 300, field_of_view_deg: 360, beams: 720, rate: 4})"));
  EXPECT_EQ(aircraft.name, "wing");
  EXPECT_NEAR(aircraft.turn_radius(), 13 * 13 / kGravity, 1e-9);
  EXPECT_THAT((std::array{aircraft.min_airspeed, aircraft.max_airspeed, aircraft.max_acceleration,
                          aircraft.roll_time_constant, aircraft.max_climb_rate, aircraft.max_sink_rate,
                          aircraft.clearance, aircraft.separation, aircraft.lidar->range}),
              testing::ElementsAre(11, 19, 1.5, 0.4, 3, 4, 30, 5, 300));
}

TEST_F(AircraftFile, DerivesItsSpeedsFromTheCruise) {
  const Aircraft wing = load_aircraft(write("type: Fixed-Wing\nairspeed: 40"));
  EXPECT_EQ(wing.min_airspeed, 30);
  EXPECT_EQ(wing.max_airspeed, 50);
  const Aircraft rotor = load_aircraft(write("type: multirotor\nairspeed: 8"));
  EXPECT_EQ(rotor.turn_radius(), 0);
  EXPECT_EQ(rotor.min_airspeed, 0);
}

TEST_F(AircraftFile, NamesWhatIsWrong) {
  EXPECT_EQ(refused("radius: 0.3"),
            "wing.yaml: this is a ground vehicle, but a flight needs type: fixed_wing or multirotor");
  EXPECT_THAT(refused("airspeed: 20"), HasSubstr("needs type: fixed_wing or multirotor"));
  EXPECT_THAT(refused("type: blimp"), HasSubstr("line 1: type is 'blimp'"));
  EXPECT_THAT(refused("type: fixed_wing"), HasSubstr("the key 'airspeed' is missing"));
  EXPECT_THAT(refused("type: fixed_wing\nairspeed: 20\nmax_bank_deg: 70"), HasSubstr("max_bank_deg"));
  EXPECT_THAT(refusal([] { load_aircraft(built_in_vehicle_names()[0]); }), HasSubstr("is a ground vehicle"));
  EXPECT_THAT(refusal([] { load_vehicle("multirotor"); }), HasSubstr("this is a multirotor aircraft"));
}

TEST_F(AircraftFile, TellsAircraftFromGroundVehicles) {
  EXPECT_TRUE(is_aircraft("Fixed_Wing"));
  EXPECT_EQ(load_aircraft("Fixed_Wing").name, "fixed-wing");
  EXPECT_TRUE(is_aircraft(write("type: multirotor")));
  EXPECT_FALSE(is_aircraft(write("radius: 0.3")));
  EXPECT_FALSE(is_aircraft(built_in_vehicle_names()[0]));
}

}  // namespace
}  // namespace wayfield

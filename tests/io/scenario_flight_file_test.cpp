#include "wayfield/io/scenario_flight_file.hpp"

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

const std::string kWing = "vehicle: fixed-wing\n";
const std::string kSurvey =
    "survey: {area: [[0, 0], [400, 0], [400, 200], [0, 200]], spacing: 60, swath: 75}\n";

class FlightFileTest : public FileTest {
 protected:
  FlightScenarioFile load(const std::string& text) {
    folder.write("site/s.yaml", text);
    return load_flight_scenario(folder / "site/s.yaml");
  }
  std::string refused(const std::string& text) {
    return refusal([&] { load(text); });
  }
  bool is_flight(const std::string& text) {
    folder.write("s.yaml", text);
    return is_flight_scenario(folder / "s.yaml");
  }
};

TEST_F(FlightFileTest, ReadsEveryKey) {
  const auto [scenario, boundary] = load(kWing + R"(
survey: {area: [[0, 0], [400, 0], [0, 200]], altitude: 90, spacing: 60, swath: 75}
start: {position: [-300, 20], heading_deg: 90}
wind: {from_deg: 270, speed: 5, gust: 1}
time_limit: 900
obstacles:
  - polygon: [[0, 0], [1, 0], [0, 1]]
  - {radius: 30, speed: 20, loop: [[0, 0], [500, 0]]}
pose_noise: {heading_deg: 2}
bank_noise_deg: 1
airspeed_noise: 0.5
turn_rate_error: 0.2
dropout_share: 0.3
lidar_outages: [[10, 20]]
)");
  EXPECT_FALSE(boundary);
  EXPECT_EQ(size_of(scenario.mission.area), 40'000);
  EXPECT_EQ(std::tuple(scenario.altitude, scenario.mission.spacing, scenario.mission.swath),
            std::tuple(90, 60, 75));
  EXPECT_EQ(scenario.mission.start.position, (Vec2{-300, 20}));
  EXPECT_LT(distance(scenario.wind, {5, 0}), 1e-9);
  EXPECT_EQ(std::tuple(scenario.gust, scenario.time_limit), std::tuple(1, 900));
  EXPECT_EQ(scenario.polygons.size(), 1);
  EXPECT_EQ(scenario.movers.at(0).radius, 30);
  EXPECT_THAT(scenario.faults,
              testing::FieldsAre(
                  testing::FieldsAre(FlightFaults().pose_noise.position, to_radians(2)), to_radians(1), 0.5,
                  0.2, 0.3, testing::ElementsAre(testing::FieldsAre(10, 20)), testing::FieldsAre(0, 0, 0)));
}

TEST_F(FlightFileTest, TakesOneFeatureOfABoundaryFileBesideIt) {
  folder.write("site/fields.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[9, 1], [9.1, 1], [9, 1.1], [9, 1]]]}},
    {"type": "Feature", "geometry": {"type": "Polygon",
     "coordinates": [[[10, 0], [10.01, 0], [10.01, 0.002], [10, 0.002], [10, 0]]]}}]})");
  const auto [scenario, boundary] =
      load(kWing + "survey: {area: fields.geojson, feature: 1, spacing: 60, swath: 75}");
  ASSERT_TRUE(boundary);
  EXPECT_NEAR(boundary->frame.origin().latitude, 0.001, 1e-6);
  EXPECT_NEAR(boundary->frame.origin().longitude, 10.005, 1e-6);
  EXPECT_LT(distance(bounds_of(scenario.mission.area).high, {556.6, 110.6}), 0.5);
}

TEST_F(FlightFileTest, StartsClearOfEverythingByDefault) {
  const FlightScenario open = load(kWing + kSurvey).scenario;
  const double room = open.aircraft.clearance + 4 * open.aircraft.turn_radius();
  EXPECT_LT(distance(open.mission.start.position, {-room, 100}), 1e-9);
  EXPECT_EQ(open.mission.start.heading, 0);

  const Pose2 start = load(kWing + kSurvey + R"(obstacles:
  - polygon: [[-9000, 0], [-9000, 200], [-9100, 100]]
  - polygon: [[-900, 0], [-900, 200], [-1000, 100]]
  - {radius: 30, speed: 20, loop: [[0, 100], [-500, 100]]})")
                          .scenario.mission.start;
  EXPECT_LT(distance(start.position, {-1000 - room, 100}), 1e-9);
}

TEST_F(FlightFileTest, TellsAFlightFromADrive) {
  folder.write("wing.yaml", "type: fixed_wing\nairspeed: 20");
  EXPECT_TRUE(is_flight("vehicle: wing.yaml\ngoals: [[1, 1]]"));
  EXPECT_TRUE(is_flight("vehicle: misspelt\n" + kSurvey));
  EXPECT_FALSE(is_flight("vehicle: jackal\ngoals: [[1, 1]]\n" + kSurvey));
  EXPECT_FALSE(is_flight("vehicle: jackal"));
}

TEST_F(FlightFileTest, NamesTheCauseOfARefusal) {
  folder.write("site/blind.yaml", "type: fixed_wing\nairspeed: 20");
  const std::string corners = "survey: {area: [[0, 0], [400, 0], [0, 200]], spacing: 60";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"vehicle: multirotor\n" + kSurvey, "line 1: the vehicle is a multirotor, but only a fixed wing"},
      {"vehicle: jackal\n" + kSurvey, "line 1: 'jackal' is a ground vehicle, but a flight needs an aircraft"},
      {"vehicle: blind.yaml\n" + kSurvey, "line 1: the vehicle has no lidar"},
      {kWing + "goals: [[1, 1]]", "line 2: 'goals' is for a ground vehicle, but this one is a fixed wing"},
      {kWing, "the key 'survey' is missing"},
      {kWing + corners + "}", "line 2: the key 'survey.swath' is missing"},
      {kWing + corners + ", swath: 50}", "line 2: swath is 50, but must be no less than the spacing of 60"},
      {kWing + corners + ", swath: 75, feature: 0}", "line 2: survey.feature picks from a file"},
      {kWing + "survey: {area: lost.kml}", "line 2: survey.area names site/lost.kml, which is not there"},
      {kWing + kSurvey + "wind: {speed: 30}", "site/s.yaml: the wind is 30 m/s, but must be slower"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refused(text), HasSubstr(message));
}

}  // namespace
}  // namespace wayfield

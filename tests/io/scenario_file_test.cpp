#include "wayfield/io/scenario_file.hpp"

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

class ScenarioFileTest : public FileTest {
 protected:
  ScenarioFileTest() {
    folder.write("site/yard.map", "type octile\nheight 1\nwidth 4\nmap\n...@\n");
    folder.write("site/truth.map", "type octile\nheight 1\nwidth 4\nmap\n..@@\n");
    folder.write("site/pond.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n");
  }

  /// `more` starts on line 4.
  Scenario load(const std::string& more, const std::string& vehicle = "pioneer") {
    const std::string text = "vehicle: " + vehicle +
                             "\nstart: {position: [0.5, 0.25], heading_deg: 450}\ngoals: [[1, 2], [3, 4]]\n";
    return load_scenario(folder.write("site/s.yaml", text + more)).scenario;
  }
  std::string refused(const std::string& more, const std::string& vehicle = "pioneer") {
    return refusal([&] { load(more, vehicle); });
  }
};

TEST_F(ScenarioFileTest, NeedsOnlyAVehicleAStartAndGoals) {
  const Scenario scenario = load("");
  EXPECT_EQ(scenario.mission.start.position, (Vec2{0.5, 0.25}));
  EXPECT_DOUBLE_EQ(scenario.mission.start.heading, kPi / 2);
  EXPECT_THAT(scenario.mission.goals, ElementsAre(Vec2{1, 2}, Vec2{3, 4}));
  EXPECT_FALSE(scenario.world || scenario.mission.map);
}

TEST_F(ScenarioFileTest, ReadsEveryKey) {
  const Scenario scenario = load(R"(controller: DWA
allow_unknown: true
goal_tolerance: 0.3
time_limit: 45
obstacles:
  - polygon: [[0, 0], [1, 0], [1, 1]]
  - {radius: 0.4, speed: 0, loop: [[5, 6], [7, 8]]}
pose_noise: {position: 0.05, heading_deg: 180}
dropout_share: 0.2
odometry_slip: 0.1
lidar_outages: [[1, 2.5]]
lidar_delay: [0.05, 0.25]
lost_scan_share: 0.3
energy: {mass: 1, rolling_resistance: 2, turning_resistance: 3, efficiency: 0.4, idle_power: 5}
)");
  EXPECT_TRUE(scenario.mission.allow_unknown);
  EXPECT_EQ(scenario.mission.goal_tolerance, 0.3);
  EXPECT_EQ(scenario.time_limit, 45);
  EXPECT_THAT(scenario.polygons, ElementsAre(Polygon{{0, 0}, {1, 0}, {1, 1}}));
  EXPECT_THAT(scenario.movers, ElementsAre(FieldsAre(Polygon{{5, 6}, {7, 8}}, 0, 0.4)));
  EXPECT_THAT(scenario.faults, FieldsAre(testing::Optional(FieldsAre(0.05, kPi)), 0.2, 0.1,
                                         ElementsAre(FieldsAre(1, 2.5)), FieldsAre(0.3, 0.05, 0.25)));
  EXPECT_THAT(load("lidar_delay: 0.2\n").faults.scan_delivery, FieldsAre(0, 0.2, 0.2));
  EXPECT_THAT(scenario.energy, FieldsAre(1, 2, 3, 0.4, 5));
}

TEST_F(ScenarioFileTest, TakesAStartAsTheCommandLineDoes) {
  const auto start_from = [&](const std::string& start) {
    return load_scenario(folder.write("site/short.yaml", "vehicle: jackal\ngoals: [[1, 2]]\nstart: " + start))
        .scenario.mission.start;
  };
  EXPECT_THAT(start_from("[3, 4]"), FieldsAre(Vec2{3, 4}, 0));
  EXPECT_THAT(start_from("[3, 4, 90]"), FieldsAre(Vec2{3, 4}, kPi / 2));
}

TEST_F(ScenarioFileTest, KeepsTheMapTheWorldAndTheZonesApart) {
  const Scenario zoned = load("map: yard.map\nkeep_out: [pond.map]\n");
  EXPECT_EQ(drawing_of(*zoned.mission.map), Drawing{".K.#"});
  EXPECT_EQ(drawing_of(*zoned.world), Drawing{"...#"});

  const Scenario stale = load("map: yard.map\nworld: truth.map\n");
  EXPECT_EQ(drawing_of(*stale.mission.map), Drawing{"...#"});
  EXPECT_EQ(drawing_of(*stale.world), Drawing{"..##"});

  EXPECT_FALSE(load("world: truth.map\n").mission.map);
  const Scenario unmapped = load("world: truth.map\nkeep_out: [pond.map]\n");
  EXPECT_EQ(drawing_of(*unmapped.mission.map), Drawing{"?K"});
  EXPECT_TRUE(unmapped.mission.allow_unknown);
}

TEST_F(ScenarioFileTest, RefusesEndlessMasks) {
  std::string masks = "keep_out: [pond.map";
  for (int i = 0; i < 100; ++i) masks += ", pond.map";
  EXPECT_THAT(refused(masks + "]"),
              HasSubstr("the number of keep_out masks is 101, but must be from 0 to 100"));
}

TEST_F(ScenarioFileTest, RefusesAMistakeWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"time_limt: 5", "line 4: the key 'time_limt' is unknown; the nearest valid key is 'time_limit'"},
      {"obstacles:\n  - radius: 1\n    sped: 1",
       "line 6: the key 'sped' is unknown; the nearest valid key is 'speed'"},
      {"obstacles:\n  - {radius: 1, loop: [[0, 0]]}",
       "line 5: obstacles[0] must have a polygon alone, or else a loop, a radius and a speed"},
      {"obstacles:\n  - polygon: [[0, 0], [1, 1]]",
       "line 5: obstacles[0].polygon has 2 points, but must have 3 to 1000"},
      {"time_limit: 1e6", "line 4: time_limit is 1000000, but must be from 1 to 100000"},
      {"dropout_share: 5", "line 4: dropout_share is 5, but must be from 0 to 1"},
      {"lidar_outages:\n  - [3, 2]",
       "line 5: lidar_outages[0] runs from 3 to 2 s, but must start at 0 or later and end after that"},
      {"lidar_delay: [0.3, 0.2]", "line 4: the longest lidar_delay is 0.2, but must be from 0.3 to 10"},
      {"controller: mpc", "line 4: controller is 'mpc', but must be dwa or flow"},
      {"map: lost.yaml", "line 4: map names site/lost.yaml, which is not there"},
      {"survey: {altitude: 90}",
       "line 4: 'survey' is for a fixed wing, but this vehicle drives on the ground"},
  };
  for (const auto& [text, message] : cases) EXPECT_EQ(refused(text), "site/s.yaml, " + message);
}

TEST_F(ScenarioFileTest, RefusesAVehicleThatCannotBeSimulated) {
  const auto refused_vehicle = [&](const std::string& text) {
    folder.write("site/v.yaml", text);
    return refused("", "v.yaml");
  };
  EXPECT_THAT(refused_vehicle("type: fixed_wing\nairspeed: 18"), HasSubstr("fixed_wing aircraft"));
  EXPECT_THAT(refused_vehicle("radius: 0.3"), HasSubstr("line 1: the vehicle has no lidar"));
  EXPECT_THAT(refused_vehicle("radius: 0.3\nlidar: {range: 5, field_of_view_deg: 90, beams: 9, rate: 500}"),
              HasSubstr("lidar.rate is 500, but must be from 1 to 100"));
}

}  // namespace
}  // namespace wayfield

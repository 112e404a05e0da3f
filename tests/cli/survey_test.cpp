#include <fmt/core.h>

#include "cli/program.hpp"
#include "support/real_data.hpp"

namespace wayfield {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kField = "'" WAYFIELD_EXAMPLES "/farm/field.geojson'";
const std::string kZones = " --no-fly '" WAYFIELD_EXAMPLES "/farm/no_fly.geojson'";
const std::string kPlane = " --altitude 100 --spacing 60 --airspeed 18 --turn-radius 45";
const std::string kEnds = " --home 52.8985,12.599 --landing 52.8985,12.599,250";
constexpr int kTakeoff = 22;
constexpr int kLand = 21;

std::string box_geojson(double south, double west, double north, double east) {
  return fmt::format(
      R"({{"type": "Polygon", "coordinates": [[[{1},{0}], [{3},{0}], [{3},{2}], [{1},{2}], [{1},{0}]]]}})",
      south, west, north, east);
}

class SurveyCommand : public testing::Test {
 protected:
  Reply run(const std::string& arguments) { return run_wayfield(folder, "survey " + arguments); }
  Reply survey(const std::string& flags) { return run(kField + " " + flags); }
  json json_in(const std::string& file) { return json::parse(content_of(folder / file)); }

  /// The latitude and longitude of a mission's first item with that command, or of one `offset` from it.
  json place_of(const std::string& file, int command, int offset = 0) {
    const json items = json_in(file)["mission"]["items"];
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const json& item) { return item["command"] == command; });
    if (found == items.end()) return nullptr;
    return {found[offset]["params"][4], found[offset]["params"][5]};
  }

  TempFolder folder;
};

TEST_F(SurveyCommand, WritesAWholeFlightWithItsFenceAndSummary) {
  const Reply outcome = survey(
      "--altitude 100 --camera sony-a6000-16mm --frontlap 70 --vehicle fixed-wing --wind 250,6 -o out" +
      kZones + kEnds);
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Takeoff to landing: "), HasSubstr("out/report.html")));
  EXPECT_THAT(names_in(folder / "out"),
              ElementsAre("fence.waypoints", "mission.plan", "mission.waypoints", "report.html", "route.csv",
                          "route.geojson", "route.kml", "summary.json"));
  const json summary = json_in("out/summary.json");
  EXPECT_EQ(summary["survey_only"], false);
  EXPECT_GT(summary["coverage"], 0.999);
  EXPECT_NEAR(summary["spacing_m"], 0.3 * 100 * 23.5 / 16, 1e-9);
  EXPECT_NEAR(summary["trigger_distance_m"], 0.3 * 100 * 23.5 / 16 * 2 / 3, 1e-9);
  EXPECT_EQ(summary["sorties"][0]["photos"], summary["photos"]);
  EXPECT_EQ(summary["settings"]["home"], json({52.8985, 12.599}));
  EXPECT_EQ(json_in("out/mission.plan")["geoFence"]["polygons"].size(), 2);
}

TEST_F(SurveyCommand, LandsTowardsACompassBearing) {
  ASSERT_EQ(survey(kPlane + " --landing 52.8985,12.599,180 -o out").exit_code, 0);
  const json approach = place_of("out/mission.plan", kLand, -1);
  EXPECT_GT(approach[0], 52.9);
  EXPECT_NEAR(approach[1], 12.599, 2e-7);
}

TEST_F(SurveyCommand, IsSurveyOnlyWithoutALandingAndPrintsNothingButJson) {
  const Reply outcome = survey(kPlane + " --json -o out --no-report");
  EXPECT_EQ(outcome.json(), json_in("out/summary.json"));
  EXPECT_EQ(outcome.json()["survey_only"], true);
  EXPECT_THAT(outcome.err, HasSubstr("no takeoff and no landing"));
  EXPECT_THAT(names_in(folder / "out"),
              AllOf(Not(Contains("report.html")), Not(Contains("fence.waypoints"))));
  EXPECT_THAT(survey(kPlane).out, AllOf(HasSubstr("Survey-only: "), HasSubstr("Add -o DIR")));
}

TEST_F(SurveyCommand, GivesTheSameRouteOnAnyThreadCount) {
  ASSERT_EQ(survey(kPlane + kZones + " --wind 40,5 --threads 1 -o one").exit_code, 0);
  ASSERT_EQ(survey(kPlane + kZones + " --wind 40,5 --threads 4 -o four").exit_code, 0);
  EXPECT_EQ(content_of(folder / "one/route.csv"), content_of(folder / "four/route.csv"));
}

TEST_F(SurveyCommand, TakesACameraBySensorAndLensAndAHeightByResolution) {
  const json summary =
      survey(
          "--sensor-width 24 --focal-length 20 --image-size 6000,4000 --resolution 2 --sidelap 60 "
          "--trigger-distance 25 --vehicle multirotor --json")
          .json();
  EXPECT_EQ(summary["settings"]["altitude_m"], 100);
  EXPECT_NEAR(summary["spacing_m"], 48, 1e-9);
  EXPECT_EQ(summary["trigger_distance_m"], 25);
}

TEST_F(SurveyCommand, NamesEverySortieAndLeavesNoEarlierMission) {
  const Reply split = survey(kPlane + kEnds + " --endurance 10min --reserve 10 -o out");
  ASSERT_EQ(split.exit_code, 0) << split.err;
  const json sorties = json_in("out/summary.json")["sorties"];
  ASSERT_GE(sorties.size(), 3);
  EXPECT_THAT(split.out, AllOf(HasSubstr(fmt::format("It takes {} sorties", sorties.size())),
                               HasSubstr("mission-3.plan")));
  for (const json& sortie : sorties) {
    EXPECT_LE(sortie["time_s"], 540);
    EXPECT_FALSE(place_of("out/" + sortie["mission"].get<std::string>() + ".plan", kLand).is_null());
  }
  folder.write("out/mission-2-checked.plan", "mine");
  ASSERT_EQ(survey(kPlane + " -o out").exit_code, 0);
  EXPECT_THAT(names_in(folder / "out"),
              ElementsAre("mission-2-checked.plan", "mission.plan", "mission.waypoints", "report.html",
                          "route.csv", "route.geojson", "route.kml", "summary.json"));
}

TEST_F(SurveyCommand, SplitsSortiesByAMultirotorsBattery) {
  folder.write(
      "quad.yaml",
      "type: multirotor\nairspeed: 8\nmass: 2\nrotor_diameter: 0.25\nbattery_wh: 70\nreserve_percent: 30\n");
  const auto summary_of = [&](const std::string& flags) {
    return survey(" --altitude 60 --spacing 60 --json --vehicle " + flags + kEnds).json();
  };
  const json m100 = summary_of("m100");
  EXPECT_GE(m100["sorties"].size(), 3);
  for (const json& sortie : m100["sorties"]) EXPECT_LT(sortie["time_s"], 0.8 * 13 * 60);
  EXPECT_EQ(summary_of("m100 --endurance 600min")["sorties"].size(), 1);
  EXPECT_GT(summary_of("m100 --reserve 45")["sorties"].size(), m100["sorties"].size());
  const json quad = summary_of("quad.yaml");
  EXPECT_GT(quad["sorties"].size(), 1);
  EXPECT_EQ(quad["settings"]["reserve_percent"], 30);
  EXPECT_EQ(summary_of("crazyflie")["status"], "failed");
}

TEST_F(SurveyCommand, LeavesNoMissionWhenTheJobCannotBeFlown) {
  ASSERT_EQ(survey(kPlane + " -o out").exit_code, 0);
  const Reply outcome = survey(kPlane + kEnds + " --endurance 30 -o out --json");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_EQ(outcome.json()["status"], "failed");
  EXPECT_THAT(outcome.err, HasSubstr(outcome.json()["reason"].get<std::string>()));
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("report.html", "summary.json"));
}

TEST_F(SurveyCommand, TakesEndsAndFencesFromAnOwnPlanUnlessFlagsReplaceThem) {
  ASSERT_EQ(survey(kPlane + kZones + kEnds + " -o mine").exit_code, 0);
  const std::string own = kPlane + " --own-plan mine/mission.plan";
  ASSERT_EQ(survey(own + " -o out").exit_code, 0);
  EXPECT_EQ(place_of("out/mission.plan", kTakeoff), place_of("mine/mission.plan", kTakeoff));
  EXPECT_EQ(place_of("out/mission.plan", kLand), place_of("mine/mission.plan", kLand));

  ASSERT_EQ(survey(own + " --home 52.897,12.61 --landing 52.897,12.61,90 -o out").exit_code, 0);
  EXPECT_GT(place_of("out/mission.plan", kTakeoff)[1], 12.61);
  EXPECT_EQ(place_of("out/mission.plan", kLand), json({52.897, 12.61}));
  EXPECT_EQ(json_in("out/mission.plan")["geoFence"]["polygons"].size(), 2);
  expect_refusal(survey(own + " -o mine"), "the output would replace this input");
}

TEST_F(SurveyCommand, DropsAnAreasUnsuitableLandingButRefusesOneThatWasAskedFor) {
  folder.write("copter.plan", R"({"fileType": "Plan", "version": 1, "mission": {
    "plannedHomePosition": [52.8985, 12.599, 40], "items": [
      {"type": "SimpleItem", "command": 22, "frame": 3, "params": [0, 0, 0, null, 52.8985, 12.599, 50]},
      {"type": "ComplexItem", "complexItemType": "survey",
       "polygon": [[52.9, 12.6], [52.9, 12.605], [52.903, 12.605], [52.903, 12.6]]},
      {"type": "SimpleItem", "command": 21, "frame": 3, "params": [0, 0, 0, null, 52.8985, 12.599, 0]}]}})");
  const auto cause =
      AllOf(HasSubstr("copter.plan: your plan's landing has no approach"), HasSubstr("--landing"));
  const Reply as_area = run("copter.plan" + kPlane + " -o out");
  ASSERT_EQ(as_area.exit_code, 0) << as_area.err;
  EXPECT_THAT(as_area.err, AllOf(cause, HasSubstr("landing is left out"), HasSubstr("Survey only")));
  EXPECT_EQ(place_of("out/mission.plan", kLand), nullptr);

  const Reply asked_for = survey(kPlane + " --own-plan copter.plan");
  EXPECT_EQ(asked_for.exit_code, 2);
  EXPECT_THAT(asked_for.err, cause);
}

TEST_F(SurveyCommand, KeepsToEveryFence) {
  folder.write("wide.json", box_geojson(52.89, 12.58, 52.92, 12.64));
  folder.write("west.json", box_geojson(52.88, 12.57, 52.93, 12.61));
  folder.write("away.json", box_geojson(52.95, 12.57, 52.96, 12.61));
  ASSERT_EQ(survey(kPlane + kEnds + " --fence wide.json -o mine").exit_code, 0);
  const std::string own = kPlane + " --own-plan mine/mission.plan --json";
  EXPECT_LT(survey(own + " --fence west.json").json()["coverage"], 0.8);
  expect_refusal(survey(own + " --fence away.json"), "away.json: its fence shares no ground");
}

TEST_F(SurveyCommand, NamesWhatIsMissingOrInConflict) {
  const std::string wing = " --vehicle fixed-wing";
  expect_refusal(survey("--spacing 30" + wing), "give --altitude M");
  expect_refusal(survey("--altitude 80" + wing), "give --camera NAME|FILE, or --spacing");
  expect_refusal(survey("--altitude 80 --spacing 30 --airspeed 18"),
                 "both --airspeed M/S and --turn-radius M");
  expect_refusal(survey("--resolution 2 --spacing 30" + wing), "--resolution needs a camera");
  expect_refusal(survey("--altitude 80 --focal-length 16" + wing), "give all of --sensor-width");
  expect_refusal(survey(kPlane + " --frontlap 60"), "--frontlap needs a camera");
  expect_refusal(survey(kPlane + " --sidelap 60"), "--sidelap excludes --spacing");
  expect_refusal(survey(kPlane + wing), "--vehicle excludes --airspeed");
  expect_refusal(survey(kPlane + " --reserve 10"), "--reserve needs --endurance");
  expect_refusal(survey(kPlane + " --landing 52.8985,12.599"),
                 "a fixed wing needs --landing LAT,LON,BEARING");
}

TEST_F(SurveyCommand, NamesWhatIsWrongWithAValue) {
  expect_refusal(survey(kPlane + " --home 12.599,52.8985"), "latitude and longitude are swapped");
  expect_refusal(survey(kPlane + " --home 151.2,-33.9"), "the two look swapped");
  expect_refusal(survey(kPlane + " --landing 52.8985,-12.599,90"), "a sign is wrong");
  expect_refusal(survey(kPlane + " --home 53.9,12.6"), "it must be within 30 km");
  expect_refusal(survey(kPlane + " --home 52.9"), "LAT,LON in decimal degrees");
  expect_refusal(survey(kPlane + " --wind 270,18"), "slower than the airspeed");
  expect_refusal(survey(kPlane + " --wind 6,-270"), "the speed of --wind");
  expect_refusal(survey(kPlane + " --endurance 1h"), "or in minutes as in 40min");
  expect_refusal(survey(kPlane + " --autopilot inav"), "px4 or ardupilot");
  expect_refusal(survey("--altitude 80 --camera rededge --sidelap 0.7 --vehicle multirotor"), "a percentage");
  expect_refusal(survey("--altitude 80 --spacing 30 --airspeed 25 --turn-radius 20"), "of bank");
}

TEST_F(SurveyCommand, FliesHighOnlyWhenTold) {
  const std::string high = "--resolution 4 --camera sony-a6000-16mm --vehicle fixed-wing";
  expect_refusal(survey(high + " -o out"), "--resolution 4 needs an altitude of 163.4 m");
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  EXPECT_EQ(survey(high + " --max-altitude 170").exit_code, 0);
}

using SurveyOfRealData = RealDataTest;

TEST_F(SurveyOfRealData, StatesTheDatumAndRefusesTerrainFromElsewhere) {
  const TempFolder folder;
  folder.write("hill.json", box_geojson(0.5, 11.5, 0.504, 11.504));
  const std::string flags = " --altitude 80 --spacing 60 --vehicle multirotor --terrain '" +
                            data("terrain/N00E011.hgt.zip").string() + "'";
  const Reply outcome = run_wayfield(folder, "survey hill.json" + flags);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Vertical datum: EGM96"));
  expect_refusal(run_wayfield(folder, "survey " + kField + flags), "does not cover");
}

}  // namespace
}  // namespace wayfield

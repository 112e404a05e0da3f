#include "wayfield/io/gis/survey_files.hpp"

#include <ogr_api.h>

#include <map>
#include <nlohmann/json.hpp>

#include "gis/gis_test.hpp"

namespace wayfield {
namespace {

using nlohmann::json;
using testing::EndsWith;
using testing::StartsWith;

Region square(Vec2 centre, double half) {
  return {{centre + Vec2{-half, -half}, centre + Vec2{half, -half}, centre + Vec2{half, half},
           centre + Vec2{-half, half}}};
}

/// North for 400 m at 20 m/s, with the camera on for the second 100 m.
Sortie sortie_from(double north) {
  Sortie sortie{.length = 400, .duration = 20};
  for (int i = 0; i <= 100; ++i) {
    sortie.track.push_back({.time = 0.2 * i,
                            .position = {0, north + 4 * i},
                            .altitude = 80,
                            .ground = 5,
                            .camera = i >= 25 && i <= 50});
  }
  sortie.items = {{.command = MissionCommand::kTakeoff,
                   .params = {15, 0, 0, NAN},
                   .position = Vec2{0, north},
                   .altitude = 30},
                  {.command = MissionCommand::kTriggerDistance,
                   .frame = ItemFrame::kNoPosition,
                   .params = {22.5, 0, 1, 0}},
                  {.position = Vec2{-120, 300}, .altitude = 25},
                  {.command = MissionCommand::kLand, .position = Vec2{0, 0}}};
  return sortie;
}

class SurveyFiles : public GisTest {
 protected:
  /// The geometries that GDAL's own driver finds, in metres, by their names.
  std::multimap<std::string, std::shared_ptr<void>> read_back(const std::filesystem::path& path) {
    const Dataset dataset = open_vectors(
        converted(path, "back.gpkg", R"(-t_srs "+proj=tmerc +lat_0=50 +lon_0=8.005 +datum=WGS84")"));
    std::multimap<std::string, std::shared_ptr<void>> shapes;
    while (OGRFeatureH feature = OGR_L_GetNextFeature(GDALDatasetGetLayer(dataset.get(), 0))) {
      shapes.emplace(OGR_F_GetFieldAsString(feature, OGR_F_GetFieldIndex(feature, "name")),
                     std::shared_ptr<void>(OGR_F_StealGeometry(feature), OGR_G_DestroyGeometry));
      OGR_F_Destroy(feature);
    }
    return shapes;
  }

  void expect_drawing(const std::multimap<std::string, std::shared_ptr<void>>& shapes) const {
    ASSERT_EQ(shapes.size(), 8);
    EXPECT_NEAR(OGR_G_Length(shapes.find("Sortie 2 of 2")->second.get()), 400, 1e-3);
    EXPECT_NEAR(OGR_G_Length(shapes.find("Camera on")->second.get()), 100, 1e-3);
    EXPECT_NEAR(OGR_G_Area(shapes.find("Area")->second.get()), size_of(job.area), 0.1);
    EXPECT_NEAR(OGR_G_Area(shapes.find("No-fly zones")->second.get()), size_of(job.no_fly), 0.1);
    EXPECT_NEAR(OGR_G_GetY(shapes.find("Home")->second.get(), 0), 0, 1e-3);
  }

  [[nodiscard]] std::string csv() const {
    std::string text;
    write_survey_csv(placed, [&](std::string_view piece) { text += piece; });
    return text;
  }

  SurveyJob job{.area = {{square({0, 300}, 200).outline, {square({50, 300}, 20).outline}}},
                .no_fly = {square({400, 0}, 50)},
                .fence = {square({5000, 0}, 100), square({}, 1000)},
                .home = Vec2{}};
  Survey survey{.sorties = {sortie_from(0), sortie_from(400)},
                .home_elevation = 123.5,
                .no_fly = job.no_fly,
                .fence = job.fence};
  PlacedSurvey placed{job, survey, frame};
};

TEST_F(SurveyFiles, PlanHasWhatQGroundControlRequires) {
  const json plan = json::parse(mission_plan(placed, 0));
  EXPECT_EQ(plan["fileType"], "Plan");
  EXPECT_EQ(plan["version"], 1);
  EXPECT_TRUE(plan["groundStation"].is_string());
  for (const char* part : {"mission", "geoFence", "rallyPoints"}) EXPECT_EQ(plan[part]["version"], 2);
  const json& mission = plan["mission"];
  EXPECT_EQ(mission["firmwareType"], 12);
  EXPECT_EQ(mission["vehicleType"], 1);
  EXPECT_EQ(mission["plannedHomePosition"], json({50, 8.005, 123.5}));
  EXPECT_EQ(mission["items"][0], json::parse(R"({"type":"SimpleItem","command":22,"frame":3,"doJumpId":1,
      "autoContinue":true,"params":[15,0,0,null,50,8.005,30]})"));
  EXPECT_EQ(mission["items"][1]["params"], json({22.5, 0, 1, 0, 0, 0, 0}));
  EXPECT_EQ(mission["items"][3]["doJumpId"], 4);
}

TEST_F(SurveyFiles, ArduPilotGetsNoNan) {
  job.autopilot = Autopilot::kArduPilot;
  job.aircraft.hovers = true;
  const json mission = json::parse(mission_plan(placed, 0))["mission"];
  EXPECT_EQ(mission["firmwareType"], 3);
  EXPECT_EQ(mission["vehicleType"], 2);
  EXPECT_EQ(mission["items"][0]["params"][3], 0);
  EXPECT_THAT(
      mission_waypoints(placed, 0),
      StartsWith(
          "QGC WPL 110\n"
          "0\t1\t0\t16\t0.000000\t0.000000\t0.000000\t0.000000\t50.000000000\t8.005000000\t123.500000\t1\n"
          "1\t0\t3\t22\t15.000000\t0.000000\t0.000000\t0.000000\t50.000000000\t8.005000000\t30.000000\t1\n"
          "2\t0\t2\t206\t22.500000\t0.000000\t1.000000\t0.000000\t0.000000000\t0.000000000\t0.000000\t1\n"));
}

TEST_F(SurveyFiles, MissionsReadBack) {
  for (const std::string& text : {mission_plan(placed, 1), mission_waypoints(placed, 1)}) {
    const OwnPlan own = load_own_plan(folder.write("own", text), frame);
    EXPECT_LT(distance(*own.ends.takeoff.at(0).position, {0, 400}), 1e-3);
    EXPECT_TRUE(std::isnan(own.ends.takeoff[0].params[3]));
    EXPECT_LT(distance(*own.ends.landing.at(0).position, {-120, 300}), 1e-3);
  }
}

TEST_F(SurveyFiles, FenceHasTheZonesAndOnlyThePartFlownIn) {
  for (const std::string& text : {mission_plan(placed, 0), fence_waypoints(placed)}) {
    const Fences fences = zones_of(text);
    EXPECT_NEAR(size_of(fences.no_fly), squared(100), 0.1);
    EXPECT_NEAR(size_of(fences.fence), squared(2000), 500);
  }
  EXPECT_THAT(fence_waypoints(placed), StartsWith("QGC WPL 110\n0\t1\t0\t16\t"));
  survey.fence = survey.no_fly = {};
  EXPECT_EQ(fence_waypoints(placed), "");
}

TEST_F(SurveyFiles, SurveyOnlyIsLabelled) {
  survey.survey_only = true;
  for (const std::string& text : {mission_plan(placed, 0), survey_geojson(placed), survey_kml(placed)}) {
    EXPECT_THAT(text, HasSubstr("Sortie 1 of 2, survey-only"));
  }
}

TEST_F(SurveyFiles, CsvRunsOnAcrossSortiesWithoutRepeats) {
  const std::string text = csv();
  EXPECT_THAT(text, StartsWith("t,lon,lat,alt,camera\n0.0000,8.005000000,50.000000000,80.000,0\n0.2000,8."
                               "005000000,50.000035962,"));
  EXPECT_THAT(text, HasSubstr("\n40.0000,8.005000000,50.00719"));
  EXPECT_EQ(std::ranges::count(text, '\n'), 1 + 201);
  survey.sorties[1].track = {{.position = {0, 400}, .altitude = 80, .camera = true}};
  EXPECT_THAT(csv(), EndsWith("80.000,1\n"));
}

TEST_F(SurveyFiles, CsvKeepsItsOrderAndSignsWhenLong) {
  frame = LocalFrame({-0.001, -0.001});
  survey.sorties = {{}};
  for (int i = 0; i < 50'000; ++i)
    survey.sorties[0].track.push_back({.time = 1.0 * i, .position = {0.01 * i, 0.01 * i}});
  std::istringstream rows(csv());
  rows.ignore(100, '\n');
  for (const FlightPoint& point : survey.sorties[0].track) {
    double time = NAN;
    LatLon place;
    char comma = 0;
    (rows >> time >> comma >> place.longitude >> comma >> place.latitude).ignore(100, '\n');
    ASSERT_EQ(time, point.time);
    ASSERT_LT(distance(frame.local_from_world(place), point.position), 1e-4);
  }
}

TEST_F(SurveyFiles, CsvFillsInAStraightStretchAcrossTheAntimeridian) {
  frame = LocalFrame({-17, 180});
  survey.sorties = {
      {.track = {{.position = {-98, 0}, .camera = true}, {.time = 10, .position = {98, 0}, .camera = true}}}};
  std::istringstream rows(csv());
  rows.ignore(100, '\n');
  for (int i = 0; i <= 40; ++i) {
    double time = NAN;
    double altitude = NAN;
    LatLon place;
    char comma = 0;
    int camera = 0;
    rows >> time >> comma >> place.longitude >> comma >> place.latitude >> comma >> altitude >> comma >>
        camera;
    EXPECT_EQ(time, i / 4.0);
    EXPECT_LE(std::abs(place.longitude), 180);
    EXPECT_LT(distance(frame.local_from_world(place), {4.9 * i - 98, 0}), 1e-3);
    EXPECT_EQ(camera, 1);
  }
}

TEST_F(SurveyFiles, GdalReadsTheGeoJson) {
  const std::string text = survey_geojson(placed);
  expect_drawing(read_back(folder.write("route.geojson", text)));
  EXPECT_EQ(json::parse(text)["features"][0]["geometry"]["coordinates"].size(), 101);
}

TEST_F(SurveyFiles, GdalReadsTheKml) {
  const auto shapes = read_back(folder.write("route.kml", survey_kml(placed)));
  expect_drawing(shapes);
  EXPECT_EQ(OGR_G_GetZ(shapes.find("Sortie 1 of 2")->second.get(), 0), 75);
}

TEST_F(SurveyFiles, GeoJsonHasNoJumpAtTheAntimeridian) {
  frame = LocalFrame({-17, 180});
  const json route = json::parse(survey_geojson(placed));
  const json& ring = route["features"][4]["geometry"]["coordinates"][0][0];
  ASSERT_EQ(ring.size(), 5);
  for (const json& corner : ring) EXPECT_NEAR(corner[0].get<double>(), 180, 0.01);
}

}  // namespace
}  // namespace wayfield

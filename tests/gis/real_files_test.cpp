#include <ogr_api.h>

#include <nlohmann/json.hpp>

#include "gis/gis_test.hpp"
#include "support/real_data.hpp"
#include "wayfield/io/gis/terrain_file.hpp"
#include "wayfield/survey/survey.hpp"

namespace wayfield {
namespace {

using RealGisFiles = RealDataTest;

/// m^2 of each feature, as GDAL's own drivers read it and PROJ's equal-area projection measures it.
std::vector<double> sizes_by_gdal(const std::filesystem::path& path) {
  const Dataset source = open_vectors(path);
  GDALDatasetH handle = source.get();
  GDALVectorTranslateOptions* options = GDALVectorTranslateOptionsNew(
      CPLStringList(CSLTokenizeString("-f Memory -t_srs EPSG:6933")).List(), nullptr);
  const Dataset copy(GDALVectorTranslate("", nullptr, 1, &handle, options, nullptr), GDALClose);
  GDALVectorTranslateOptionsFree(options);
  std::vector<double> sizes;
  while (OGRFeatureH feature = OGR_L_GetNextFeature(GDALDatasetGetLayer(copy.get(), 0))) {
    sizes.push_back(OGR_G_Area(OGR_F_GetGeometryRef(feature)));
    OGR_F_Destroy(feature);
  }
  return sizes;
}

TEST_F(RealGisFiles, EveryParcelHasTheSizeThatGdalGivesIt) {
  for (const char* extension : {".shp", ".gpkg", ".kml", ".kmz", ".geojson"}) {
    for (const auto& path : files_in("fields", extension)) {
      const std::vector<double> sizes = sizes_by_gdal(path);
      for (int i = 0; i < std::ssize(sizes); ++i) {
        const Site site = load_site(path, i);
        ASSERT_EQ(site.features, sizes.size());
        EXPECT_NEAR(size_of(site.area), sizes[i], 3e-4 * sizes[i] + 1) << path << " " << i;
        EXPECT_THAT(site.notes, IsEmpty()) << path << " " << i;
      }
    }
  }
}

bool is_under_a_line(const Survey& survey, Vec2 point) {
  return std::ranges::any_of(survey.sorties, [&](const Sortie& sortie) {
    return std::ranges::any_of(sortie.lines, [&](Segment line) {
      const Vec2 seen = rotated(point - line.from, direction(-heading_of(line.to - line.from)));
      return seen.x > -0.02 && seen.x < distance(line.from, line.to) + 0.02 &&
             std::abs(seen.y) < survey.spacing / 2 + 0.02;
    });
  });
}

TEST_F(RealGisFiles, EveryParcelPlansWithEachCornerUnderALine) {
  int planned = 0;
  for (const char* extension : {".shp", ".gpkg"}) {
    for (const auto& path : files_in("fields", extension)) {
      for (int i = 0; i < 100; ++i, ++planned) {
        SCOPED_TRACE(testing::Message() << path << " " << i);
        const SurveyJob job{.area = load_site(path, i).area, .altitude = 100, .spacing = 60};
        const Survey survey = plan_survey(job);
        ASSERT_EQ(survey.failure, "");
        EXPECT_GT(survey.coverage, 0.9999);
        for (const Region& part : job.area) {
          for (const Vec2 corner : part.outline) ASSERT_TRUE(is_under_a_line(survey, corner));
        }
      }
    }
  }
  EXPECT_EQ(planned, 600);
}

TEST_F(RealGisFiles, ParcelsLieWhereTheirCopiesInDegreesDo) {
  for (const auto& [name, feature, copy] : {std::tuple{"dk/Marker_2026.shp", 53, "dk53"},
                                            {"de_bb/antrag_land_gem.shp", 13, "bb13"},
                                            {"bb.kml", 57, "bb57"},
                                            {"nl/brpgewaspercelen_definitief_2023.gpkg", 24, "nl24"},
                                            {"nz/irrigated-land-area-raw-2020-update.shp", 7, "nz7"}}) {
    const LatLon centre = load_site(data("fields") / name, feature).frame.origin();
    EXPECT_LT(
        norm(load_site(data(fmt::format("fields/bench/{}.geojson", copy))).frame.local_from_world(centre)),
        0.1)
        << name;
  }
}

TEST_F(RealGisFiles, ANationalFileAsksForAFeature) {
  EXPECT_THAT(refusal_of([&] { load_site(data("fields/dk/Marker_2026.shp")); }),
              HasSubstr("one of the 100 features with --feature"));
}

TEST_F(RealGisFiles, EveryPlanLoads) {
  for (const auto& path : files_in("missions", ".plan")) {
    SCOPED_TRACE(path);
    const nlohmann::json plan = nlohmann::json::parse(content_of(path));
    const nlohmann::json& home = plan["mission"]["plannedHomePosition"];
    const OwnPlan own = load_own_plan(path, LocalFrame({home[0], home[1]}));
    EXPECT_LT(norm(*own.home), 1e-6);
    EXPECT_EQ(own.fences.no_fly.size(), plan["geoFence"]["polygons"].size());
    EXPECT_EQ(own.ends.landing.empty(), plan["mission"]["items"].back().value("command", 0) != 21);
    if (plan["mission"].dump().find("\"polygon\"") != std::string::npos) {
      EXPECT_GT(size_of(load_site(path).area), 100);
    }
  }
}

TEST_F(RealGisFiles, WaypointFilesGiveTheirEnds) {
  for (const auto& [name, home, landing] :
       {std::tuple{"waypoints/mpmission.txt", LatLon{-35.363262, 149.165237}, 0},
        {"waypoints_gpl/cmac-foamy-mission-cw.txt", {-35.363262, 149.165237}, 5},
        {"waypoints_gpl/mission-plane.txt", {-27.274439, 151.29007}, 8},
        {"waypoints_gpl/way.txt", {-26.585107, 151.840798}, 2}}) {
    const OwnPlan own = load_own_plan(data("missions") / name, LocalFrame(home));
    EXPECT_LT(norm(*own.home), 1e-6) << name;
    EXPECT_EQ(own.ends.takeoff.size(), 1) << name;
    EXPECT_EQ(own.ends.landing.size(), landing) << name;
  }
}

TEST_F(RealGisFiles, OutlinesSavedAsLinesLoad) {
  EXPECT_EQ(load_site(data("missions/waypoints_gpl/flightarea.kml")).area.at(0).outline.size(), 4);
  const Site fence = load_site(data("missions/waypoints_gpl/fence.txt"));
  EXPECT_TRUE(covers(fence.area, fence.frame.local_from_world({-26.587662, 151.845894})));
  const Site course = load_site(data("missions/waypoints_gpl/OBC_Waypoints.kml"));
  EXPECT_EQ(course.features, 26);
  EXPECT_GT(size_of(course.area), 1e6);
}

// The heights are gdallocationinfo's, at the centres of cells.
TEST_F(RealGisFiles, TerrainHasItsHeights) {
  const TerrainFile srtm = load_terrain(data("terrain/N00E011.hgt.zip"), LocalFrame({0.5, 11.5}));
  EXPECT_NEAR(*srtm.terrain({}), 413, 1e-3);
  EXPECT_THAT(srtm.datum, HasSubstr("EGM96"));
  const TerrainFile hill = load_terrain(data("terrain/mrbiko.tif"), LocalFrame({50.8408902, 8.68346502}));
  EXPECT_NEAR(*hill.terrain({}), 259.609, 0.01);
}

}  // namespace
}  // namespace wayfield

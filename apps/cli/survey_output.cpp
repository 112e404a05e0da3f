#include "cli/survey_output.hpp"

#include "wayfield/report/survey_facts.hpp"

namespace wayfield::cli {
namespace {

constexpr const char* kCsvFile = "route.csv";
constexpr const char* kGeoJsonFile = "route.geojson";
constexpr const char* kKmlFile = "route.kml";
constexpr const char* kFenceFile = "fence.waypoints";

}  // namespace

std::vector<std::string> survey_file_names() {
  return {"mission.plan", "mission.waypoints", "mission-#.plan", "mission-#.waypoints", kFenceFile,
          kCsvFile,       kGeoJsonFile,        kKmlFile};
}

void write_survey(RunOutput& output, const PlacedSurvey& placed) {
  if (!placed.survey.ok()) return;
  for (std::size_t i = 0; i < placed.survey.sorties.size(); ++i) {
    output.write(mission_name(i) + ".plan", mission_plan(placed, i));
    output.write(mission_name(i) + ".waypoints", mission_waypoints(placed, i));
  }
  if (const std::string fence = fence_waypoints(placed); !fence.empty()) output.write(kFenceFile, fence);
  write_survey_csv(placed, [&](std::string_view piece) { output.write(kCsvFile, piece); });
  output.write(kGeoJsonFile, survey_geojson(placed));
  output.write(kKmlFile, survey_kml(placed));
}

}  // namespace wayfield::cli

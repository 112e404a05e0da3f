#include "cli/survey_output.hpp"

#include <set>

#include "wayfield/report/survey_facts.hpp"

namespace wayfield::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCsvFile = "route.csv";
constexpr const char* kGeoJsonFile = "route.geojson";
constexpr const char* kKmlFile = "route.kml";
constexpr const char* kFenceFile = "fence.waypoints";
constexpr const char* kPlanExtension = ".plan";
constexpr const char* kWaypointsExtension = ".waypoints";

bool is_mission_file(const fs::path& file) {
  if (file.extension() != kPlanExtension && file.extension() != kWaypointsExtension) return false;
  const std::string stem = file.stem().string();
  const std::size_t number = std::strtoul(stem.c_str() + (stem.rfind('-') + 1), nullptr, 10);
  return stem == mission_name(std::max<std::size_t>(number, 1) - 1);
}

}  // namespace

std::vector<std::string> survey_file_names(const Survey& survey, const CommonOptions& common) {
  std::set<std::string> names{kCsvFile, kGeoJsonFile, kKmlFile, kFenceFile};
  for (std::size_t i = 0; i < survey.sorties.size(); ++i) {
    names.insert({mission_name(i) + kPlanExtension, mission_name(i) + kWaypointsExtension});
  }
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(common.output.value_or(""), no_folder)) {
    if (is_mission_file(entry.path())) names.insert(entry.path().filename().string());
  }
  return {names.begin(), names.end()};
}

void write_survey(RunOutput& output, const PlacedSurvey& placed) {
  if (!output.writes_files() || !placed.survey.ok()) return;
  write_survey_csv(placed, [&](std::string_view piece) { output.append(kCsvFile, piece); });
  output.write(kGeoJsonFile, [&] { return survey_geojson(placed); });
  output.write(kKmlFile, [&] { return survey_kml(placed); });
  for (std::size_t i = 0; i < placed.survey.sorties.size(); ++i) {
    output.write(mission_name(i) + kPlanExtension, [&] { return mission_plan(placed, i); });
    output.write(mission_name(i) + kWaypointsExtension, [&] { return mission_waypoints(placed, i); });
  }
  if (std::string fence = fence_waypoints(placed); !fence.empty()) {
    output.write(kFenceFile, [&] { return std::move(fence); });
  }
}

}  // namespace wayfield::cli

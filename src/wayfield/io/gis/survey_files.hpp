#pragma once

#include "wayfield/io/gis/local_frame.hpp"
#include "wayfield/survey/survey.hpp"

// The text of the files that a survey is saved as.
namespace wayfield {

inline constexpr int kDegreeDecimals = 9;  ///< About 0.1 mm.

struct PlacedSurvey {
  const SurveyJob& job;
  const Survey& survey;
  const LocalFrame& frame;
};

/// What the files call it. It says if the mission is survey-only.
std::string sortie_title(const Survey& survey, std::size_t sortie);

/// For QGroundControl, with the fence.
std::string mission_plan(const PlacedSurvey& placed, std::size_t sortie);
/// QGC WPL 110, for Mission Planner.
std::string mission_waypoints(const PlacedSurvey& placed, std::size_t sortie);
/// The fence in that same form, as a mission cannot hold it. Empty if there is none.
std::string fence_waypoints(const PlacedSurvey& placed);

/// These hold every sortie, one after the other. The CSV has the columns t,lon,lat,alt,camera and a row at
/// least every 5 m. It can pass 100 MB, so it goes to `write` in pieces.
void write_survey_csv(const PlacedSurvey& placed, const std::function<void(std::string_view)>& write);
std::string survey_geojson(const PlacedSurvey& placed);
std::string survey_kml(const PlacedSurvey& placed);

}  // namespace wayfield

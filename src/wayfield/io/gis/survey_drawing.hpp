#pragma once

#include "wayfield/survey/survey.hpp"

// What the GeoJSON and the KML of a survey both show.
namespace wayfield {

struct GroundLayer {
  const char* kind;
  const char* title;
  const char* colour;  ///< rrggbb
  Area area;           ///< Outlines run anticlockwise, holes clockwise, and each ends on its first corner.
};

inline constexpr const char* kRouteColour = "1f77b4";
inline constexpr const char* kLineColour = "ff9f1c";

/// The area, the zones, the fence and what is missed, where there are any.
std::vector<GroundLayer> ground_layers(const SurveyJob& job, const Survey& survey);

/// The stretches of the track where the camera runs.
std::vector<std::vector<FlightPoint>> camera_runs(const std::vector<FlightPoint>& track);

inline double height_above_ground(const FlightPoint& point) { return point.altitude - point.ground; }

}  // namespace wayfield

#include <fmt/format.h>

#include "wayfield/io/gis/survey_drawing.hpp"
#include "wayfield/io/gis/survey_files.hpp"
#include "wayfield/io/text.hpp"

// None of a user's text goes into the file, so nothing needs escaping.
namespace wayfield {
namespace {

void append_place(std::string& text, Vec2 point, double height, const LocalFrame& frame) {
  const LatLon place = frame.world_from_local(point);
  append_fixed(text, place.longitude, kDegreeDecimals);
  append_fixed(text += ',', place.latitude, kDegreeDecimals);
  append_fixed(text += ',', height, 2);
  text += ' ';
}

std::string coordinates_of(const Polyline& points, const LocalFrame& frame) {
  std::string text = "<coordinates>";
  for (const Vec2 point : points) append_place(text, point, 0, frame);
  return text + "</coordinates>";
}

/// Above the ground, as that holds whatever the datum, and without a known elevation of home.
std::string flight_of(const std::vector<FlightPoint>& track, const LocalFrame& frame) {
  std::string text = "<LineString><altitudeMode>relativeToGround</altitudeMode><coordinates>";
  for (const FlightPoint& point : track)
    append_place(text, point.position, height_above_ground(point), frame);
  return text + "</coordinates></LineString>";
}

std::string polygon_of(const Region& region, const LocalFrame& frame) {
  const auto boundary = [&](std::string_view side, const Polygon& ring) {
    return fmt::format("<{0}BoundaryIs><LinearRing>{1}</LinearRing></{0}BoundaryIs>", side,
                       coordinates_of(ring, frame));
  };
  std::string text = "<Polygon><tessellate>1</tessellate>" + boundary("outer", region.outline);
  for (const Polygon& hole : region.holes) text += boundary("inner", hole);
  return text + "</Polygon>";
}

template <typename Part>
std::string all_of(const std::vector<Part>& parts, std::string (*geometry_of)(const Part&, const LocalFrame&),
                   const LocalFrame& frame) {
  std::string text = "<MultiGeometry>";
  for (const Part& part : parts) text += geometry_of(part, frame);
  return text + "</MultiGeometry>";
}

std::string placemark(std::string_view title, std::string_view rgb, int width, std::string_view geometry) {
  const std::string bgr = fmt::format("{}{}{}", rgb.substr(4, 2), rgb.substr(2, 2), rgb.substr(0, 2));
  return fmt::format(
      "<Placemark><name>{0}</name><Style><LineStyle><color>ff{1}</color><width>{2}</width></LineStyle>"
      "<PolyStyle><color>30{1}</color></PolyStyle></Style>{3}</Placemark>\n",
      title, bgr, width, geometry);
}

}  // namespace

std::string survey_kml(const PlacedSurvey& placed) {
  const auto& [job, survey, frame] = placed;
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Survey</name>
)";
  for (std::size_t i = 0; i < survey.sorties.size(); ++i) {
    const std::vector<FlightPoint>& track = survey.sorties[i].track;
    text += placemark(sortie_title(survey, i), kRouteColour, 2, flight_of(track, frame));
    text += placemark("Camera on", kLineColour, 4, all_of(camera_runs(track), flight_of, frame));
  }
  for (const GroundLayer& layer : ground_layers(job, survey)) {
    text += placemark(layer.title, layer.colour, 2, all_of(layer.area, polygon_of, frame));
  }
  if (job.home)
    text += placemark("Home", kRouteColour, 2, "<Point>" + coordinates_of({survey.home}, frame) + "</Point>");
  return text + "</Document></kml>\n";
}

}  // namespace wayfield

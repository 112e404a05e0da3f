#include <fmt/format.h>

#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/gis/survey_drawing.hpp"
#include "wayfield/io/gis/survey_files.hpp"
#include "wayfield/io/json.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

class FeatureCollection {
 public:
  explicit FeatureCollection(const LocalFrame& frame) : frame_(frame) {}

  template <typename Shape>
  void add(const Json& properties, std::string_view type, const Shape& shape) {
    text_ += fmt::format(R"({}{{"type":"Feature","properties":{},"geometry":{{"type":"{}","coordinates":)",
                         text_.empty() ? "" : ",\n", properties.text(), type);
    append(shape);
    text_ += "}}";
  }

  [[nodiscard]] std::string text() const {
    return R"({"type":"FeatureCollection","features":[)"
           "\n" +
           text_ + "\n]}\n";
  }

 private:
  /// Past the antimeridian the longitudes run on, so that no line is drawn right round the globe.
  void append(Vec2 point) {
    const LatLon place = frame_.world_from_local(point);
    append_fixed(text_ += '[', longitude_near(place.longitude, frame_.origin().longitude), kDegreeDecimals);
    append_fixed(text_ += ',', place.latitude, kDegreeDecimals);
    text_ += ']';
  }

  void append(const FlightPoint& point) { append(point.position); }

  void append(const Region& region) {
    std::vector<Polygon> rings = region.holes;
    rings.insert(rings.begin(), region.outline);
    append(rings);
  }

  template <typename Part>
  void append(const std::vector<Part>& parts) {
    text_ += '[';
    for (const Part& part : parts) {
      if (text_.back() != '[') text_ += ',';
      append(part);
    }
    text_ += ']';
  }

  const LocalFrame& frame_;
  std::string text_;
};

/// Several viewers take a line's colour from "stroke".
Json properties_of(const char* kind, std::string_view title, const char* colour) {
  return Json::object().add("kind", kind).add("name", title).add("stroke", fmt::format("#{}", colour));
}

}  // namespace

std::string survey_geojson(const PlacedSurvey& placed) {
  const Survey& survey = placed.survey;
  FeatureCollection features(placed.frame);
  for (std::size_t i = 0; i < survey.sorties.size(); ++i) {
    const Sortie& sortie = survey.sorties[i];

    features.add(properties_of("route", sortie_title(survey, i), kRouteColour)
                     .add("sortie", i + 1)
                     .add("length_m", sortie.length)
                     .add("duration_s", sortie.duration)
                     .add("photos", sortie.photos.size()),
                 "LineString", sortie.track);
    features.add(properties_of("lines", "Camera on", kLineColour).add("sortie", i + 1), "MultiLineString",
                 camera_runs(sortie.track));
  }
  for (const GroundLayer& layer : ground_layers(placed.job, survey)) {
    features.add(properties_of(layer.kind, layer.title, layer.colour), "MultiPolygon", layer.area);
  }
  if (placed.job.home) features.add(properties_of("home", "Home", kRouteColour), "Point", survey.home);
  return features.text();
}

}  // namespace wayfield

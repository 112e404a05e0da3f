#include "wayfield/io/gis/survey_files.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr int kTimeDecimals = 4;
constexpr double kTimeStep = 1e-4;  // s; the last decimal
constexpr std::size_t kUsualRowLength = 52;

void append_row(std::string& text, double time, const FlightPoint& point, const LocalFrame& frame) {
  const LatLon place = frame.world_from_local(point.position);
  append_fixed(text, time, kTimeDecimals);
  append_fixed(text += ',', place.longitude, kDegreeDecimals);
  append_fixed(text += ',', place.latitude, kDegreeDecimals);
  append_fixed(text += ',', point.altitude, 3);
  text += point.camera ? ",1\n" : ",0\n";
}

}  // namespace

std::string survey_csv(const PlacedSurvey& placed) {
  std::size_t rows = 1;
  for (const Sortie& sortie : placed.survey.sorties) rows += sortie.track.size();
  std::string text = "t,lon,lat,alt,camera\n";
  text.reserve(kUsualRowLength * rows);
  double start = 0;
  double written = -kInfinity;
  for (const Sortie& sortie : placed.survey.sorties) {
    for (const FlightPoint& point : sortie.track) {
      if (start + point.time - written > kTimeStep) {
        written = start + point.time;
        append_row(text, written, point, placed.frame);
      } else if (point.camera) {
        text[text.size() - 2] = '1';  // The row before stands for this one too.
      }
    }
    if (!sortie.track.empty()) start += sortie.track.back().time;
  }
  return text;
}

}  // namespace wayfield

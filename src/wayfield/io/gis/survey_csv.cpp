#include "wayfield/io/gis/degrees.hpp"
#include "wayfield/io/gis/survey_files.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/survey/track.hpp"

namespace wayfield {
namespace {

constexpr int kTimeDecimals = 4;
constexpr double kTimeStep = 1e-4;  // s; the last decimal
constexpr std::size_t kBytesInPiece = 1 << 16;

struct Row {
  double time = 0;
  LatLon place;
  double altitude = 0;
  bool camera = false;
};

/// In degrees, which saves projecting each row.
Row row_between(const Row& from, const Row& to, double share) {
  const double east = longitude_near(to.place.longitude, from.place.longitude);
  return {std::lerp(from.time, to.time, share),
          {std::lerp(from.place.latitude, to.place.latitude, share),
           longitude_near(std::lerp(from.place.longitude, east, share), 0)},
          std::lerp(from.altitude, to.altitude, share),
          from.camera && to.camera};
}

void append_row(std::string& text, const Row& row) {
  append_fixed(text, row.time, kTimeDecimals);
  append_fixed(text += ',', row.place.longitude, kDegreeDecimals);
  append_fixed(text += ',', row.place.latitude, kDegreeDecimals);
  append_fixed(text += ',', row.altitude, 3);
  text += row.camera ? ",1\n" : ",0\n";
}

int steps_between(const FlightPoint& from, const FlightPoint& to) {
  const double length = std::max(distance(from.position, to.position), std::abs(to.altitude - from.altitude));
  return static_cast<int>(std::ceil(length / kRowStep - 1e-6));
}

}  // namespace

void write_survey_csv(const PlacedSurvey& placed, const std::function<void(std::string_view)>& write) {
  std::string text = "t,lon,lat,alt,camera\n";
  std::optional<Row> held;
  // Rows at the same time make one.
  const auto add = [&](const Row& row) {
    if (held && row.time - held->time <= kTimeStep) {
      held->camera |= row.camera;
      return;
    }
    if (held) append_row(text, *held);
    held = row;
    if (text.size() < kBytesInPiece) return;
    write(text);
    text.clear();
  };
  double start = 0;
  for (const Sortie& sortie : placed.survey.sorties) {
    Row last;
    for (std::size_t i = 0; i < sortie.track.size(); ++i) {
      const FlightPoint& point = sortie.track[i];
      const Row row{start + point.time, placed.frame.world_from_local(point.position), point.altitude,
                    point.camera};
      const int steps = i == 0 ? 1 : steps_between(sortie.track[i - 1], point);
      for (int step = 1; step < steps; ++step) add(row_between(last, row, static_cast<double>(step) / steps));
      add(row);
      last = row;
    }
    start = std::max(start, last.time);
  }
  if (held) append_row(text, *held);
  write(text);
}

}  // namespace wayfield

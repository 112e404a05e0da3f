#include "wayfield/core/threads.hpp"
#include "wayfield/io/gis/survey_files.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

constexpr int kTimeDecimals = 4;
constexpr double kTimeStep = 1e-4;  // s; the last decimal
constexpr std::size_t kRowsInBlock = 10'000;

struct Row {
  double time = 0;
  const FlightPoint* point = nullptr;
  bool camera = false;
};

/// Points at the same time make one row.
std::vector<Row> rows_of(const Survey& survey) {
  std::vector<Row> rows;
  double start = 0;
  for (const Sortie& sortie : survey.sorties) {
    for (const FlightPoint& point : sortie.track) {
      if (rows.empty() || start + point.time - rows.back().time > kTimeStep)
        rows.push_back({start + point.time, &point});
      rows.back().camera |= point.camera;
    }
    if (!sortie.track.empty()) start += sortie.track.back().time;
  }
  return rows;
}

std::string text_of(std::span<const Row> rows, const LocalFrame& frame) {
  std::string text;
  for (const Row& row : rows) {
    const LatLon place = frame.world_from_local(row.point->position);
    append_fixed(text, row.time, kTimeDecimals);
    append_fixed(text += ',', place.longitude, kDegreeDecimals);
    append_fixed(text += ',', place.latitude, kDegreeDecimals);
    append_fixed(text += ',', row.point->altitude, 3);
    text += row.camera ? ",1\n" : ",0\n";
  }
  text.shrink_to_fit();
  return text;
}

}  // namespace

std::string survey_csv(const PlacedSurvey& placed) {
  const std::vector<Row> rows = rows_of(placed.survey);
  std::vector<std::string> blocks(rows.size() / kRowsInBlock + 1);
  parallel_for(static_cast<int>(blocks.size()), [&](int block) {
    const std::span rest = std::span(rows).subspan(block * kRowsInBlock);
    blocks[block] = text_of(rest.first(std::min(rest.size(), kRowsInBlock)), placed.frame);
  });
  std::string text = "t,lon,lat,alt,camera\n";
  std::size_t size = text.size();
  for (const std::string& block : blocks) size += block.size();
  text.reserve(size);
  for (const std::string& block : blocks) text += block;
  return text;
}

}  // namespace wayfield

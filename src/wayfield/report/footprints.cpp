#include "wayfield/report/footprints.hpp"

namespace wayfield {
namespace {

bool continues(const FootprintRow& row, const PhotoFootprint& next, double tolerance) {
  const PhotoFootprint& first = row.first;
  const Vec2 start = first.pose.position;
  const Vec2 expected =
      row.count == 1 ? next.pose.position : between(start, row.last, row.count / (row.count - 1.0));
  // Only sizes are allowed much: a row that took in the next line would put pictures where there are none.
  constexpr double kPlaceTolerance = 0.01;
  return distance(next.pose.position, expected) <= kPlaceTolerance * std::min(first.width, first.length) &&
         std::abs(wrapped(next.pose.heading - first.pose.heading)) <= kPlaceTolerance &&
         std::abs(next.width - first.width) <= tolerance * first.width &&
         std::abs(next.length - first.length) <= tolerance * first.length;
}

}  // namespace

std::array<Vec2, 4> PhotoFootprint::corners() const {
  const Vec2 ahead = length / 2 * direction(pose.heading);
  const Vec2 left = width / 2 * left_of(direction(pose.heading));
  const Vec2 centre = pose.position;
  return {centre + ahead + left, centre - ahead + left, centre - ahead - left, centre + ahead - left};
}

std::vector<PhotoFootprint> footprints_of(const SurveyJob& job, const Survey& survey, const Sortie& sortie) {
  std::vector<PhotoFootprint> footprints;
  if (job.camera) {
    for (const auto& [pose, height] : sortie.photos) {
      footprints.push_back({pose, job.camera->width_at(height), job.camera->length_at(height)});
    }
  } else {
    for (const auto& [from, to] : sortie.lines) {
      footprints.push_back(
          {{between(from, to, 0.5), heading_of(to - from)}, survey.spacing, distance(from, to)});
    }
  }
  return footprints;
}

std::vector<FootprintRow> in_rows(std::span<const PhotoFootprint> footprints, double tolerance) {
  std::vector<FootprintRow> rows;
  for (const PhotoFootprint& footprint : footprints) {
    if (!rows.empty() && continues(rows.back(), footprint, tolerance)) {
      rows.back().last = footprint.pose.position;
      ++rows.back().count;
    } else {
      rows.push_back({footprint, footprint.pose.position});
    }
  }
  return rows;
}

}  // namespace wayfield

#include "wayfield/report/overlap_data.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "wayfield/report/ground_data.hpp"
#include "wayfield/report/overlap_raster.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/palette.hpp"
#include "wayfield/report/tint_data.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

/// The fewest pictures for each of the palette's shades.
constexpr std::array<int, palette::kOverlaps.size()> kShadeFloors{1, 2, 3, 5, 10};

Colour shade_of(int count) {
  const auto above = std::ranges::upper_bound(kShadeFloors, count) - kShadeFloors.begin();
  return above == 0 ? palette::kWhite : palette::kOverlaps[above - 1];
}

/// Over hills every picture has its own size, so sizes get coarser until the rows are few.
json rows_data(std::span<const PhotoFootprint> footprints) {
  constexpr std::size_t kMaxRows = 12'000;
  std::vector<FootprintRow> rows = in_rows(footprints, 0.005);
  for (double tolerance = 0.01; rows.size() > kMaxRows && tolerance < 1; tolerance *= 2) {
    rows = in_rows(footprints, tolerance);
  }
  const auto coarse = [](auto value) { return rounded(value, kFlightStepsInMetre); };
  json data = json::array();
  for (const auto& [first, last, count] : rows) {
    data.push_back({coarse(first.pose.position), coarse(last), count, rounded(first.pose.heading, 1e5),
                    coarse(first.width), coarse(first.length)});
  }
  return data;
}

std::vector<Fact> overlap_facts(const std::vector<int>& histogram) {
  const double pixels = std::accumulate(histogram.begin(), histogram.end(), 0.0);
  if (pixels == 0) return {};
  std::vector<Fact> facts;
  for (const int percent : {50, 95, 99}) {
    auto count = histogram.size();
    for (double passed = 0; 100 * passed < percent * pixels;) passed += histogram[--count];
    facts.push_back({fmt::format("{}% of the area", percent), fmt::format("{} or more", count)});
  }
  return facts;
}

}  // namespace

json overlap_data(const SurveyJob& job, const Survey& survey) {
  std::vector<PhotoFootprint> footprints;
  for (const Sortie& sortie : survey.sorties) {
    std::ranges::copy(footprints_of(job, survey, sortie), std::back_inserter(footprints));
  }
  if (footprints.empty()) return nullptr;
  const OverlapRaster raster(footprints);
  return {{"noun", job.camera ? "picture" : "strip"},
          {"rows", rows_data(footprints)},
          {"shadeFloors", kShadeFloors},
          {"frame", tint_frame_data(raster.frame())},
          {"image", tint_url(raster.size(), [&](Cell pixel) { return shade_of(raster.count_at(pixel)); })},
          {"facts", overlap_facts(raster.histogram_in(job.area, job.no_fly))}};
}

}  // namespace wayfield

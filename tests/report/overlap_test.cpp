#include <gtest/gtest.h>

#include <numeric>

#include "report/test_surveys.hpp"
#include "wayfield/report/overlap_raster.hpp"
#include "wayfield/report/survey_facts.hpp"

namespace wayfield {
namespace {

TEST(OverlapRaster, CountsTheFootprintsThatHoldEachPixel) {
  std::vector<PhotoFootprint> footprints(12);
  for (int i = 0; i < 12; ++i) footprints[i] = {{{9.0 * i, 40 * std::sin(i)}, 0.7 * i}, 70, 45};
  const OverlapRaster raster(footprints);
  for (int y = 0; y < raster.size().y; y += 7) {
    for (int x = 0; x < raster.size().x; x += 7) {
      const Vec2 centre = raster.frame().map_from_grid(centre_of({x, y}));
      const auto holds = [&](const PhotoFootprint& footprint) {
        return contains(footprint.corners(), centre);
      };
      ASSERT_EQ(raster.count_at({x, y}), std::ranges::count_if(footprints, holds)) << x << ", " << y;
    }
  }
}

TEST(OverlapRaster, LeavesHolesAndZonesOutOfTheHistogram) {
  const std::vector<PhotoFootprint> footprints{{{{50, 50}, 0}, 100, 100}, {{{75, 50}, 0}, 100, 50}};
  Region field = rectangle({0, 0}, {100, 100});
  field.holes = {rectangle({10, 10}, {30, 60}).outline};
  const std::vector<int> histogram =
      OverlapRaster(footprints).histogram_in({field}, {rectangle({80, -50}, {300, 300})});
  ASSERT_EQ(histogram.size(), 3);
  EXPECT_NEAR(histogram[2] / std::accumulate(histogram.begin(), histogram.end(), 0.0), 3000.0 / 7000, 0.002);
}

TEST(FootprintRows, JoinOnlyPicturesThatAreAlikeAndEvenlySpaced) {
  const DrawnSurvey drawn = drawn_survey(3, 10);
  std::vector<PhotoFootprint> footprints = footprints_of(drawn.job, drawn.survey, drawn.survey.sorties[0]);
  EXPECT_EQ(in_rows(footprints, 0.01).size(), 3);
  footprints[5].width *= 1.05;
  EXPECT_EQ(in_rows(footprints, 0.01).size(), 5);
  EXPECT_EQ(in_rows(footprints, 0.1).size(), 3);
  footprints.erase(footprints.begin() + 15);
  EXPECT_EQ(in_rows(footprints, 0.1).size(), 4);
}

TEST(SurveyFacts, NeverRoundsCoverageUpToAll) {
  EXPECT_EQ(coverage_text(0.99996), "99.99%");
  EXPECT_EQ(coverage_text(1 - 1e-12), "100%");
}

}  // namespace
}  // namespace wayfield

#include <gmock/gmock.h>

#include "report/map_page.hpp"
#include "report/test_surveys.hpp"
#include "wayfield/report/survey_report.hpp"

namespace wayfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A degree is 100 km each way, so a readout is easy to foretell.
LatLon plain_degrees(Vec2 point) { return {50 + point.y / 1e5, 8 + point.x / 1e5}; }

std::string page_for(const DrawnSurvey& drawn, const std::string& datum = "") {
  return survey_report_html({"North field", drawn.job, drawn.survey, plain_degrees, datum});
}

/// Judged from the outline of the area, which starts at (0, 0).
Vec2 pixel_in(BrowserPage& page, const DrawnSurvey& drawn, Vec2 place) {
  const Box outline = page.box_of(kMap, palette::kFieldEdge);
  const Vec2 from_middle = place - 0.5 * bounds_of(drawn.job.area).high;
  return middle_of(outline) + pixels_per_metre(page) * Vec2{from_middle.x, -from_middle.y};
}

TEST(SurveyPage, ReadsOutDegreesAndPicturesUnderThePointer) {
  const DrawnSurvey drawn = drawn_survey(6, 21);
  BrowserPage page(page_for(drawn));
  EXPECT_THAT(readout_at(page, pixel_in(page, drawn, {210, 140})), IsNear(50.0014, 8.0021, 3e-5));
  // Pictures are 100 by 80 m, every 20 m along lines that are 50 m apart.
  EXPECT_THAT(page.text_of(".readout"), HasSubstr("8 pictures"));
  page.move_to(pixel_in(page, drawn, {210, 10}));
  EXPECT_THAT(page.text_of(".readout"), HasSubstr("4 pictures"));
  page.click(pixel_in(page, drawn, {100, 200}));
  EXPECT_THAT(place_in(page.evaluate("$('.pin input').value")), IsNear(50.002, 8.001, 3e-5));
}

TEST(SurveyPage, ReadsOutAcrossTheDateLineOrInMetres) {
  const DrawnSurvey drawn = drawn_survey(6, 21);
  const auto in_fiji = [](Vec2 point) {
    return LatLon{-17 + point.y / 1e5, std::remainder(179.998 + point.x / 1e5, 360)};
  };
  BrowserPage page(survey_report_html({"Fiji", drawn.job, drawn.survey, in_fiji}));
  EXPECT_THAT(readout_at(page, pixel_in(page, drawn, {300, 100})), IsNear(-16.999, -179.999, 3e-5));
  BrowserPage nowhere(survey_report_html({"Nowhere", drawn.job, drawn.survey}));
  EXPECT_THAT(readout_at(nowhere, pixel_in(nowhere, drawn, {300, 100})), IsNear(300, 100, 3));
}

TEST(SurveyPage, StatesTotalsOverlapWindAndWhatIsAssumed) {
  DrawnSurvey drawn = drawn_survey(6, 21);
  drawn.job.wind = wind_from(to_radians(250), 6);
  drawn.survey.survey_only = true;
  BrowserPage page(page_for(drawn));
  EXPECT_THAT(page.text_of("#results"),
              AllOf(HasSubstr("Photos\n126"), HasSubstr("Lines\n6"), HasSubstr("12.00 ha")));
  EXPECT_THAT(page.text_of("#overlap-facts"), HasSubstr("50% of the area\n8 or more"));
  EXPECT_THAT(page.text_of(".map-badge"), HasSubstr("6.0 m/s from 250°"));
  EXPECT_THAT(page.text_of("#outcome"), HasSubstr("survey-only"));
  EXPECT_THAT(page.text_of("#heights"), HasSubstr("Flat ground is assumed"));
  EXPECT_EQ(page.text_of("#sorties"), "");

  EXPECT_NO_THROW(page.box_of(kMap, palette::kOverlaps[3]));
  page.click("#overlap");
  EXPECT_ANY_THROW(page.box_of(kMap, palette::kOverlaps[3]));
}

TEST(SurveyPage, DrawsZonesMissedGroundAndHomeWhereTheyAre) {
  DrawnSurvey drawn = drawn_survey(6, 21);
  drawn.job.no_fly = {rectangle({300, 190}, {340, 210})};
  drawn.job.home = drawn.survey.home = {-80, -60};
  drawn.survey.missed = {rectangle({60, 90}, {100, 110})};
  drawn.survey.sorties[0].unsafe_returns = {{{0, 25}, {100, 25}}};
  BrowserPage page(page_for(drawn));
  EXPECT_THAT(place_of(page, palette::kAlarm), IsNear(50.002, 8.0032, 3e-5));
  EXPECT_THAT(place_of(page, palette::kStart), IsNear(49.9994, 7.9992, 2e-4));
  EXPECT_THAT(place_of(page, palette::kMissed), IsNear(50.001, 8.0008, 3e-5));
  EXPECT_THAT(page.text_of(".legend"), AllOf(HasSubstr("no straight way home"), Not(HasSubstr("fence"))));
  EXPECT_THAT(page.text_of("#results"), HasSubstr("Missed\n0.08 ha"));
}

TEST(SurveyPage, TellsSortiesApartAndShowsOneAtATime) {
  const DrawnSurvey drawn = drawn_survey(6, 21, 2);
  BrowserPage page(page_for(drawn));
  EXPECT_EQ(page.text_of("#outcome"), "2 sorties");
  EXPECT_GT(page.box_of(kMap, palette::kSorties[0]).low.y, page.box_of(kMap, palette::kSorties[1]).high.y);
  page.click("#sortie-list option:nth-child(3)");
  EXPECT_THAT(page.text_of("#sortie-facts"), AllOf(HasSubstr("mission-2.plan"), HasSubstr("Photos\n63")));
  EXPECT_ANY_THROW(page.box_of(kMap, palette::kSorties[0]));
}

TEST(SurveyPage, KeepsTheClosestPassInTheProfileAndNamesTheDatum) {
  DrawnSurvey drawn = drawn_survey(200, 51);
  std::vector<FlightPoint>& track = drawn.survey.sorties[0].track;
  track[track.size() / 3].ground = 70;
  drawn.survey.home_elevation = 412;
  BrowserPage page(page_for(drawn, "EGM96"));
  EXPECT_THAT(page.text_of("#heights"), AllOf(HasSubstr("Vertical datum: EGM96"), HasSubstr("412.0 m")));
  EXPECT_EQ(
      page.evaluate("Math.min(...JSON.parse($('#page-data').text).sorties[0].profile.map((row) => row[5]))"),
      30);
  page.move_to(middle_of(page.box_of(".plot:nth-child(2) canvas")));
  EXPECT_EQ(page.text_of(".plot:nth-child(2) output"), "100.0 m");
}

TEST(SurveyPage, ShowsAFailureAndKeepsTextAsTextOnAPhone) {
  const std::string markup = "</script><img src=x onerror=alert(1)> {data}";
  const DrawnSurvey drawn = drawn_survey(6, 21);
  const Survey failed{.failure = "No way past " + markup, .warnings = {"See " + markup}};
  BrowserPage page(survey_report_html({markup, drawn.job, failed, plain_degrees, markup, {{"area", markup}}}),
                   360, 740);
  for (const char* part : {"#title", "#reason", "#warnings", "#settings"}) {
    EXPECT_THAT(page.text_of(part), HasSubstr(markup));
  }
  EXPECT_EQ(page.text_of("#outcome"), "No mission");
  EXPECT_EQ(page.evaluate("document.images.length"), 0);
  EXPECT_LE(page.evaluate("document.documentElement.scrollWidth"), 360);
  EXPECT_GT(width_of(page.box_of(kMap, palette::kFieldEdge)), 200);
}

TEST(SurveyPage, StaysSmallWithTwoThousandLinesOverHills) {
  DrawnSurvey drawn = drawn_survey(2000, 100, 40);
  for (Sortie& sortie : drawn.survey.sorties) {
    for (Photo& photo : sortie.photos) photo.height += 10 * std::sin(photo.pose.position.x / 150);
  }
  const std::string html = page_for(drawn);
  EXPECT_LT(html.size(), 2'000'000);
  BrowserPage page(html);
  EXPECT_THAT(page.text_of("#results"), HasSubstr("Photos\n200000"));
  EXPECT_EQ(page.text_of("#crowded"), "Zoom in for footprints");
  page.turn_wheel(middle_of(page.box_of(kMap)), -300);
  for (int i = 0; i < 6; ++i) page.click("[title='Zoom in']");
  EXPECT_EQ(page.text_of("#crowded"), "");
}

}  // namespace
}  // namespace wayfield

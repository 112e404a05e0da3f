#include "report/map_page.hpp"
#include "report/test_runs.hpp"
#include "wayfield/core/random.hpp"

namespace wayfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(DrivePage, ShowsTheFrameThatTheSliderPicks) {
  BrowserPage page(drive_report_html({"Errand", errand(), straight_run()}));
  EXPECT_EQ(page.text_of("#outcome"), "Arrived");
  EXPECT_THAT(page.text_of("#scores"),
              AllOf(HasSubstr("0.740 m"), HasSubstr("2 of 2"), Not(HasSubstr("movers"))));
  EXPECT_THAT(page.text_of("#energy"),
              AllOf(HasSubstr("2.00 Wh"), HasSubstr("100 kg"), HasSubstr("estimate")));
  EXPECT_EQ(page.text_of("#campaign"), "");
  EXPECT_THAT(place_of(page, palette::kUnmapped), IsNear(6, 2, 0.1));

  slide_to(page, 10);
  EXPECT_EQ(page.text_of("#state"), "Driving");
  EXPECT_EQ(page.text_of(".plot:nth-child(1) output"), "0.50 m/s");
  EXPECT_EQ(page.text_of(".plot:nth-child(2) output"), "2.00 m");
  EXPECT_EQ(page.text_of(".plot:nth-child(3) output"), "0.010 m");
  EXPECT_EQ(page.text_of(".plot:nth-child(4) output"), "0.25 ms");
  EXPECT_THAT(place_of(page, palette::kScan), IsNear(7, 8, 0.1));
  EXPECT_THAT(place_of(page, palette::kArc), IsNear(7.5, 5, 0.1));
  EXPECT_THAT(place_of(page, palette::kMover), IsNear(15, 3, 0.1));

  slide_to(page, 21);
  EXPECT_THAT(page.text_of("#status"),
              AllOf(HasSubstr("Waiting"), HasSubstr("no scans"), HasSubstr("1 of 2")));
  EXPECT_ANY_THROW(page.box_of(kMap, palette::kScan)) << "An old scan must not hide an outage.";
}

TEST(DrivePage, PlaysPausesAndSeeksFromAPlot) {
  BrowserPage page(drive_report_html({"Errand", errand(), straight_run()}));
  page.click(middle_of(page.box_of(".plot:nth-child(3) canvas")));
  const double picked = time_shown(page);
  EXPECT_NEAR(picked, 15, 1);
  EXPECT_EQ(page.evaluate("$('#slider').valueAsNumber"), picked);
  page.move_to(page.box_of(".plot:nth-child(3) canvas").low + Vec2{60, 20});
  EXPECT_EQ(time_shown(page), picked);

  page.click("#play");
  while (time_shown(page) == picked) ASSERT_EQ(page.text_of("#play"), "Pause");
  page.click("#play");
  const double paused = page.evaluate("$('#slider').valueAsNumber");
  EXPECT_EQ(page.evaluate("$('#slider').valueAsNumber"), paused);

  page.evaluate("$('#speed').value = 200");
  page.click("#play");
  while (page.text_of("#play") == "Pause") ASSERT_LE(time_shown(page), 32);
  EXPECT_EQ(time_shown(page), 32);
}

TEST(DrivePage, FollowsTheVehicleUntilTheMapIsMoved) {
  BrowserPage page(drive_report_html({"Errand", errand(), straight_run()}));
  const Vec2 middle = middle_of(page.box_of(kMap));
  page.click("#follow");
  slide_to(page, 10);
  EXPECT_THAT(readout_at(page, middle), IsNear(7, 5, 0.05));
  page.drag(middle, middle + Vec2{40, 0});
  slide_to(page, 30);
  EXPECT_THAT(readout_at(page, middle + Vec2{40, 0}), IsNear(7, 5, 0.05));
}

TEST(DrivePage, NeedsNoGridAndFitsAPhone) {
  Scenario scenario = errand();
  scenario.world = scenario.mission.map = nullptr;
  BrowserPage page(drive_report_html({"Plane", scenario, straight_run()}), 360, 740);
  EXPECT_LE(page.evaluate("document.documentElement.scrollWidth"), 360);
  EXPECT_THAT(place_of(page, palette::kUnmapped), IsNear(6, 2, 0.2));
}

TEST(DrivePage, ShowsACampaignAndOpensAFailureAtItsEnd) {
  std::vector<wayfield::Run> runs(5);
  for (int i = 0; i < 5; ++i) runs[i].scores = {.duration = 50.0 - i, .static_clearance = 0.5 + 0.1 * i};
  wayfield::Run failed = straight_run();
  failed.seed = runs[3].seed = 18'446'744'073'709'551'615U;
  failed.outcome = runs[3].outcome = Outcome::kContact;
  failed.reason = runs[3].reason = "the hull touched a mover";
  BrowserPage page(drive_report_html({"Errand", errand(), failed, runs}));
  EXPECT_EQ(page.text_of("#outcome"), "4 of 5 arrived");
  EXPECT_THAT(page.text_of("#campaign"),
              AllOf(HasSubstr("46.0 · 48.0 · 50.0 s"), HasSubstr("0.500 · 0.700 · 0.900 m")));
  EXPECT_THAT(page.text_of("#failures"), AllOf(HasSubstr("18446744073709551615"), HasSubstr("a mover")));
  EXPECT_THAT(page.text_of("#reason"), HasSubstr("touched a mover"));
  EXPECT_EQ(time_shown(page), 32);
}

TEST(DrivePage, StaysSmallForTheLongestRun) {
  wayfield::Run run = straight_run();
  run.frames.resize(wayfield::Run::kMaxFrames, run.frames.front());
  Random random(1);
  for (std::size_t i = 0; i < run.frames.size(); ++i) {
    Frame& frame = run.frames[i];
    frame.time = i / 10.0;
    frame.scan = {frame.time, -kPi / 2, kPi / 900, std::vector<float>(900)};
    for (float& range : frame.scan.ranges) range = 3 + random.uniform();
    frame.true_movers.resize(50, frame.true_movers.front());
    if (i % 20 > 0) continue;
    Polyline& route = run.routes.emplace_back();
    for (int point = 0; point < 2000; ++point) route.push_back({point / 100.0, std::sin(point / 10.0)});
  }
  const std::string html = drive_report_html({"Long", errand(), run});
  EXPECT_LT(html.size(), 5'000'000);

  BrowserPage page(html);
  slide_to(page, 300.1);
  EXPECT_THAT(page.text_of(".legend"), HasSubstr("1 frame in 4"));
  EXPECT_GT(width_of(page.box_of(kMap, palette::kScan)), 50);
}

TEST(DrivePage, KeepsTheUsersTextAsText) {
  const std::string name = "</script><b id=\"markup\">{data}</b><!-- &amp; '\\ xəritə.yaml";
  wayfield::Run run = straight_run();
  run.outcome = Outcome::kGaveUp;
  run.reason = run.frames.back().reason = name;
  const std::vector runs{run, run};
  BrowserPage page(drive_report_html({name, errand(), run, runs, {{name, name}}, {{name, name}}}));
  for (const char* selector :
       {"h1", "#reason", "#state-reason", "#failures dd", "#run-facts dt", "#settings dd"}) {
    EXPECT_EQ(page.text_of(selector), name);
  }
  EXPECT_EQ(page.evaluate("$('#markup') === null"), true);
}

TEST(DrivePage, ShowsTheScoresOfARunWithNoFrames) {
  BrowserPage page(drive_report_html({"Errand", errand(), {}}));
  EXPECT_EQ(page.text_of("#player"), "");
  EXPECT_NE(page.text_of("#scores"), "");
}

}  // namespace
}  // namespace wayfield

#include "report/map_page.hpp"
#include "wayfield/report/flight_report.hpp"
#include "wayfield/simulation/true_world.hpp"

namespace wayfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr Colour kSeen = palette::kOverlaps[3];

Polygon square_at(Vec2 middle, double half) {
  return {middle + Vec2{-half, -half}, middle + Vec2{half, -half}, middle + Vec2{half, half},
          middle + Vec2{-half, half}};
}

FlightScenario field() {
  return {.aircraft = {},
          .mission = {.start = {}, .area = {{square_at({400, 0}, 400)}}, .spacing = 60, .swath = 80},
          .wind = {5, 0},
          .polygons = {square_at({600, 250}, 30)},
          .movers = {{.loop = square_at({200, -250}, 80), .speed = 25, .radius = 20}}};
}

/// East along y = 0 at 20 m/s for 40 s. The camera is on from 10 s, but the wings are banked from 30 s.
Flight straight_flight() {
  const auto state_at = [](double time) { return AirData{{{20 * time, 0}, 0}, time < 30 ? 0 : 0.5, 20}; };
  Flight flight{.scores = {.duration = 40, .coverage = 0.995, .static_clearance = 220},
                .missed = {{square_at({700, -300}, 20)}}};
  for (int step = 0; step <= 400; ++step)
    flight.trace.push_back({step / 10.0, state_at(step / 10.0), step >= 100});
  const auto mapped = std::make_shared<MappedOutlines>(MappedOutlines{{{0, 0}, {{560, 210}, {640, 210}}}});
  const auto redrawn = std::make_shared<MappedOutlines>(MappedOutlines{{{0, 0}, {{560, 210}, {560, 290}}}});
  for (int second = 0; second <= 40; ++second) {
    const double time = second;
    const Vec2 place = state_at(time).pose.position;
    FlightFrame frame{.time = time,
                      .truth = state_at(time),
                      .state = second == 20 ? PilotState::kEscaping : PilotState::kSurveying,
                      .wind = {5, 0},
                      .believed_wind = {0, -4},
                      .reference = {place + Vec2{0, 100}, place + Vec2{100, 100}},
                      .plan = {place + Vec2{0, 150}, place + Vec2{100, 150}},
                      .static_clearance = 900 - time,
                      .mover_clearance = 30,
                      .cost = 99,
                      .step_ms = 0.25};
    if (second >= 15) frame.outlines = second < 25 ? mapped : redrawn;
    flight.frames.push_back(frame);
  }
  MoverForecast& forecast = flight.frames[20].forecasts.emplace_back(MoverForecast{.radius = 10});
  for (int node = 0; node <= kMpcSteps; ++node) forecast.centres[node] = {100.0 + 5 * node, 300};
  return flight;
}

TEST(FlightPage, ShowsTheFrameThatTheSliderPicks) {
  const FlightScenario scenario = field();
  BrowserPage page(flight_report_html({"Field", scenario, straight_flight()}));
  EXPECT_EQ(page.text_of("#outcome"), "Covered");
  EXPECT_THAT(page.text_of("#scores"), AllOf(HasSubstr("99.500%"), HasSubstr("220.0 m")));
  EXPECT_THAT(place_of(page, palette::kUnmapped), IsNear(600, 250, 5));

  slide_to(page, 20);
  EXPECT_EQ(page.text_of("#state"), "Escaping");
  EXPECT_EQ(page.text_of("#wind"), "Wind 5.0 m/s from 270°");
  EXPECT_EQ(page.text_of("#believed-wind"), "estimated 4.0 m/s from 0°");
  EXPECT_EQ(page.text_of(".plot:nth-child(1) output"), "880.0 m");
  EXPECT_EQ(page.text_of(".plot:nth-child(2) output"), "30.0 m");
  EXPECT_EQ(page.text_of(".plot:nth-child(3) output"), "2.00");
  EXPECT_EQ(page.text_of(".plot:nth-child(4) output"), "0.25 ms");
  EXPECT_THAT(place_of(page, palette::kUnsure), IsNear(450, 100, 5));
  EXPECT_THAT(place_of(page, palette::kRoute), IsNear(450, 150, 5));
  EXPECT_THAT(place_of(page, palette::kGoal), IsNear(150, 300, 5));
  const Vec2 mover = TrueWorld(scenario.polygons, scenario.movers).mover_at(0, 20).position;
  EXPECT_THAT(place_of(page, palette::kMover), IsNear(mover.x, mover.y, 5));
}

TEST(FlightPage, ShowsOnlyWhatWasSeenAndMappedByThen) {
  BrowserPage page(flight_report_html({"Field", field(), straight_flight()}));
  EXPECT_THAT(place_of(page, palette::kMissed), IsNear(700, -300, 5));
  EXPECT_THAT(place_of(page, kSeen), IsNear(400, 0, 5));
  const Box seen = page.box_of(kMap, kSeen);
  EXPECT_THAT((seen.high - seen.low) / pixels_per_metre(page), IsNear(400, 80, 10));
  EXPECT_THAT(place_of(page, palette::kScan), IsNear(560, 250, 5));

  slide_to(page, 18);
  EXPECT_ANY_THROW(page.box_of(kMap, palette::kMissed));
  EXPECT_THAT(place_of(page, kSeen), IsNear(280, 0, 5));
  EXPECT_THAT(place_of(page, palette::kScan), IsNear(600, 210, 5));

  slide_to(page, 5);
  EXPECT_ANY_THROW(page.box_of(kMap, kSeen));
  EXPECT_ANY_THROW(page.box_of(kMap, palette::kScan));
}

TEST(FlightPage, ListsFailuresAsTextAndFitsAPhone) {
  const std::string markup = "</script><b>a</b>";
  FlightScenario scenario = field();
  scenario.movers.clear();
  std::vector<Flight> flights(3, straight_flight());
  flights[1].seed = 41;
  flights[1].outcome = FlightOutcome::kMarginBroken;
  flights[1].reason = markup;
  BrowserPage page(flight_report_html({markup, scenario, flights[1], flights, {markup}}), 360, 740);
  EXPECT_EQ(page.text_of("#outcome"), "2 of 3 covered");
  EXPECT_THAT(page.text_of("#campaign"), HasSubstr("99.500 · 99.500 · 99.500%"));
  EXPECT_THAT(page.text_of("#failures"), AllOf(HasSubstr("Seed 41"), HasSubstr(markup)));
  for (const char* part : {"#title", "#reason", "#warnings"})
    EXPECT_THAT(page.text_of(part), HasSubstr(markup));
  EXPECT_EQ(page.evaluate("$('#plots').children.length"), 3);
  EXPECT_LE(page.evaluate("document.documentElement.scrollWidth"), 360);
}

}  // namespace
}  // namespace wayfield

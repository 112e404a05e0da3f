#include <gmock/gmock.h>

#include "report/map_page.hpp"
#include "report/test_maps.hpp"
#include "wayfield/report/plan_report.hpp"

namespace wayfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kClearance = ".plot:nth-child(1) output";

std::string page_for(const OccupancyGrid& map, const std::vector<std::vector<Waypoint>>& queries = {},
                     double radius = 0.3) {
  const Planner planner(map, round_vehicle(radius), {.preferred_clearance = 0});
  PlanReport report{"Two rooms", map, planner};
  for (const auto& waypoints : queries) report.routes.push_back({waypoints, planner.plan(waypoints)});
  return plan_report_html(report);
}

TEST(PlanPage, ZoomsAndPansByMouse) {
  BrowserPage page(page_for(two_rooms()));
  const Box square = page.box_of(kMap, kKeepOutCell);
  const Vec2 middle = middle_of(square);
  const double scale = pixels_per_metre(page);
  EXPECT_NEAR(width_of(square), scale, 2);

  page.turn_wheel(middle, -300);
  const Box zoomed = page.box_of(kMap, kKeepOutCell);
  EXPECT_NEAR(width_of(zoomed), 2 * scale, 2);
  EXPECT_THAT(middle_of(zoomed), IsNear(middle.x, middle.y, 2));

  page.drag(middle, middle + Vec2{150, 90});
  EXPECT_THAT(middle_of(page.box_of(kMap, kKeepOutCell)) - middle_of(zoomed), IsNear(150, 90, 1));
  EXPECT_EQ(page.text_of(".pin"), "") << "A drag is no click.";

  page.click("[title='Show the whole map']");
  EXPECT_EQ(middle_of(page.box_of(kMap, kKeepOutCell)), middle);
  page.click("[title='Zoom out']");
  EXPECT_NEAR(width_of(page.box_of(kMap, kKeepOutCell)), scale / 2, 3);
  page.click("[title='Zoom in']");
  EXPECT_EQ(middle_of(page.box_of(kMap, kKeepOutCell)), middle);
}

TEST(PlanPage, FitsAPhoneAndFollowsFingers) {
  BrowserPage page(page_for(two_rooms(), {{{2, 5}, {18, 5}}}), 360, 740);
  EXPECT_LE(page.evaluate("document.documentElement.scrollWidth"), 360);
  EXPECT_GE(page.box_of(".map-buttons").low.y, page.box_of(kMap).high.y) << "They must not hide the map.";
  const Box square = page.box_of(kMap, kKeepOutCell);
  const double scale = pixels_per_metre(page);
  const Vec2 middle = middle_of(square) + Vec2{80, 30};
  page.slide_fingers({middle_of(square)}, {middle});
  page.slide_fingers({middle - Vec2{20, 0}, middle + Vec2{20, 0}},
                     {middle - Vec2{60, 0}, middle + Vec2{60, 0}});
  const Box zoomed = page.box_of(kMap, kKeepOutCell);
  EXPECT_NEAR(width_of(zoomed), 3 * scale, 3);
  EXPECT_THAT(middle_of(zoomed), IsNear(middle.x, middle.y, 3));
}

TEST(PlanPage, ReadsOutAndCopiesCoordinatesOnARotatedMap) {
  // The yaw has a cosine of 0.8 and a sine of 0.6, which puts the square at (-30 - 1.5, 7 + 9.5).
  BrowserPage page(page_for(two_rooms({{-30, 7}, std::atan2(3, 4)})));
  const Vec2 middle = middle_of(page.box_of(kMap, kKeepOutCell));
  EXPECT_THAT(readout_at(page, middle), IsNear(-31.5, 16.5, 0.05));
  EXPECT_THAT(page.text_of(".readout"), HasSubstr("keep-out"));
  const Vec2 up_and_right = readout_at(page, middle + Vec2{50, -50}) - Vec2{-31.5, 16.5};
  EXPECT_NEAR(heading_of(up_and_right), kPi / 4, 0.05);
  EXPECT_THAT(page.text_of(".readout"), HasSubstr("free"));
  page.move_to(middle - Vec2{100, 0});
  EXPECT_THAT(page.text_of(".readout"), HasSubstr("off the map"));

  page.click(middle);
  page.click(".pin .copy");
  const std::string copied = page.clipboard();
  EXPECT_THAT(copied, testing::MatchesRegex("-[0-9.]+,[0-9.]+"));
  EXPECT_THAT(place_in(copied), IsNear(-31.5, 16.5, 0.05));
}

TEST(PlanPage, OpensOnTheKnownPartAndKeepsThinWalls) {
  OccupancyGrid map(4000, 3000, GridFrame(0.05), Occupancy::kUnknown);
  fill(map, {{101, 2001}, {3102, 2702}}, Occupancy::kFree);
  fill(map, {{1203, 2100}, {1204, 2600}}, Occupancy::kOccupied);
  const std::string html = page_for(map);
  EXPECT_LT(html.size(), 150'000);

  BrowserPage page(html);
  const Box known = page.box_of(kMap, palette::kCells[0]);
  EXPECT_GT(width_of(known), 0.9 * width_of(page.box_of(kMap)));
  EXPECT_THAT(readout_at(page, middle_of(known)), IsNear(80.1, 117.6, 0.4));
  // The darkest pixel across the middle of the view.
  EXPECT_LT(page.evaluate(
                "Math.min(...$('.map-area canvas').getContext('2d').getImageData(0, "
                "$('.map-area canvas').height / 2, $('.map-area canvas').width, 1).data.filter(Boolean))"),
            160);
}

TEST(PlanPage, LinksTheMapAndThePlots) {
  const OccupancyGrid map = two_rooms();
  const Planner planner(map, round_vehicle(0.3));
  const Path straight_then_pivot{
      {{2, 5}, 0, 0, 0, 0.5, 0}, {{18, 5}, 0, 16, 0, 0.5, 32}, {{18, 5}, kPi / 2, 16, 0, 0, 34}};
  const PlannedRoute route{{{2, 5}, {18, 5, kPi / 2}}, {.path = straight_then_pivot}};
  BrowserPage page(plan_report_html({"", map, planner, {route}}));
  EXPECT_EQ(page.text_of("#outcome"), "Route found");
  EXPECT_THAT(page.text_of("#route-facts"),
              AllOf(HasSubstr("16.00 m"), HasSubstr("0.700 m"), HasSubstr("90°"), HasSubstr("spot\n1")));

  // The door is far from every point of the path.
  page.move_to(pixel_of(page, {10, 5}));
  EXPECT_EQ(page.text_of(kClearance), "0.70 m");
  EXPECT_EQ(page.text_of(".plot:nth-child(2) output"), "0.00 1/m");
  EXPECT_EQ(page.text_of(".plot:nth-child(3) output"), "0.50 m/s");
  page.move_to(pixel_of(page, {15, 2}));
  EXPECT_EQ(page.text_of(kClearance), "m");

  const std::string picture = "$('.map-area canvas').toDataURL()";
  const std::string without_vehicle = page.evaluate(picture);
  page.move_to(page.box_of(".plot:nth-child(3) canvas").low + Vec2{5, 20});
  EXPECT_EQ(page.text_of(kClearance), "1.70 m");
  EXPECT_TRUE(page.evaluate(picture) != without_vehicle);
}

TEST(PlanPage, ShowsWhyThereIsNoRoute) {
  BrowserPage page(page_for(two_rooms(), {{{3, 4}, {17, 4}}}, 1.2));
  EXPECT_EQ(page.text_of("#outcome"), "No route");
  EXPECT_NE(page.text_of("#reason"), "");
  EXPECT_EQ(page.text_of("#plots"), "");
  EXPECT_THAT(page.text_of("#route-facts"), HasSubstr("2.000 m"));
  EXPECT_NEAR(readout_at(page, middle_of(page.box_of(kMap, palette::kAlarm))).x, 10, 0.3);
}

TEST(PlanPage, HasNoPlotsOfARouteThatGoesNowhere) {
  BrowserPage page(page_for(two_rooms(), {{{3, 4}, {3, 4}}}));
  EXPECT_EQ(page.text_of("#outcome"), "Route found");
  EXPECT_EQ(page.text_of("#plots"), "");
}

TEST(PlanPage, HoldsPartOfALargeBatchAndLetsOneBePicked) {
  std::vector<std::vector<Waypoint>> queries(3000, {{2, 2}, {8, 2}});
  queries[1234] = {{12, 8}, {10, 1}};
  queries[0] = {{12, 2}, {17, 2}};
  const std::string html = page_for(two_rooms(), queries);
  EXPECT_LT(html.size(), 5'000'000);

  BrowserPage page(html);
  EXPECT_EQ(page.text_of("#outcome"), "2999 of 3000 solved");
  EXPECT_THAT(page.text_of("#batch-note"),
              AllOf(HasSubstr("301 of the 3000"), HasSubstr("1 of the 1 that failed")));
  EXPECT_THAT(page.text_of("#route-facts"), HasSubstr("5.00 m"));
  page.click("option:nth-child(2)");
  EXPECT_THAT(page.text_of("#route-facts"), HasSubstr("6.00 m"));
  page.click(pixel_of(page, {12, 8}));
  EXPECT_EQ(page.evaluate("$('#route-facts h2').textContent"), "Query 1235");
  EXPECT_NE(page.text_of("#reason"), "");
}

TEST(PlanPage, KeepsTheUsersTextAsText) {
  const std::string name = "</script><b id=\"markup\">{data}</b><!-- &amp; '\\ xəritə.yaml";
  const OccupancyGrid map = two_rooms();
  const Planner planner(map, round_vehicle(0.3));
  const PlannedRoute refused{{{1, 1}, {1e300, 2}}, {.status = PlanStatus::kOffMap, .reason = name}};
  BrowserPage page(
      plan_report_html({name, map, planner, {refused}, {{name, name}}, {{"Map", "caf\xe9.yaml"}}}));
  for (const char* selector : {"h1", "#reason", "#run-facts dt", "#run-facts dd"}) {
    EXPECT_EQ(page.text_of(selector), name);
  }
  EXPECT_THAT(page.evaluate("document.title").get<std::string>(), HasSubstr(name));
  EXPECT_EQ(page.evaluate("$('#markup') === null"), true);
  EXPECT_EQ(page.text_of("#settings dd"), "caf\ufffd.yaml");
  EXPECT_GT(width_of(page.box_of(kMap, kKeepOutCell)), 30) << "A goal far off must not shrink the map.";
}

}  // namespace
}  // namespace wayfield

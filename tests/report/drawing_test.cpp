#include <gtest/gtest.h>

#include "report/image.hpp"
#include "report/test_maps.hpp"
#include "wayfield/report/map_picture.hpp"
#include "wayfield/report/plan_report.hpp"
#include "wayfield/report/route_samples.hpp"
#include "wayfield/report/shown_routes.hpp"

namespace wayfield {
namespace {

TEST(MapPicture, ShowsATinyMapLargeWithSharpCells) {
  OccupancyGrid map(10, 10);
  map[{0, 9}] = Occupancy::kOccupied;
  const Image image(MapPicture(map, {}).png());
  EXPECT_EQ(image.width, 1040);
  EXPECT_EQ(image.box_of(palette::kCells[2]).low, (Vec2{20, 920}));
  EXPECT_EQ(image.box_of(palette::kCells[2]).high, (Vec2{120, 1020}));
}

TEST(MapPicture, KeepsEveryThinWallOfALargeMap) {
  OccupancyGrid map(5000, 400);
  for (int wall = 1; wall <= 49; ++wall)
    fill(map, {{101 * wall, 0}, {101 * wall + 1, 400}}, Occupancy::kOccupied);
  const Image image(MapPicture(map, {}).png());
  EXPECT_EQ(image.width, 1440);
  const auto is_dark = [&](int x) { return image.at(x, image.height / 2).red < 160; };
  int walls = 0;
  for (int x = 1; x < image.width; ++x) walls += static_cast<int>(is_dark(x) && !is_dark(x - 1));
  EXPECT_EQ(walls, 49);
}

TEST(MapPicture, CropsToTheKnownPartUnlessThereIsNone) {
  OccupancyGrid map(1000, 500, GridFrame(), Occupancy::kUnknown);
  EXPECT_EQ(MapPicture(map, {}).pixels_per_metre(), 1.4);
  fill(map, {{700, 30}, {800, 130}}, Occupancy::kFree);
  const Box known = Image(MapPicture(map, {}).png()).box_of(palette::kCells[0]);
  EXPECT_EQ(known.low, (Vec2{20, 20}));
  EXPECT_EQ(known.high, (Vec2{1020, 1020}));
}

TEST(MapPicture, BlendsTheEdgesOfALineAndIgnoresWhatIsFarOff) {
  MapPicture picture(OccupancyGrid(10, 10), {});
  picture.stroke(Polyline{{5, 1}, {5, 9}}, 3, {0, 0, 0});
  picture.disc({1e308, -1e308}, 10, palette::kAlarm);
  const Image image(picture.png());
  EXPECT_EQ(image.at(517, 500), palette::kCells[0]);
  EXPECT_NEAR(image.at(518, 500).red, palette::kCells[0].red / 2.0, 2);
  EXPECT_EQ(image.at(519, 500).red, 0);
  EXPECT_EQ(image.box_of(palette::kAlarm).high, Vec2{});
}

TEST(PlanPicture, PutsTheRouteAndTheCellsOfARotatedMapInOneFrame) {
  const OccupancyGrid map = two_rooms({{100, 0}, kPi / 2});
  const Planner planner(map, round_vehicle(0.3), {.preferred_clearance = 0});
  const std::vector<Waypoint> ends{{95, 2}, {95, 18}};
  const Image image(plan_picture_png({"", map, planner, {{ends, planner.plan(ends)}}}));
  const double scale = (image.height - 40) / 20.0;
  const auto expect_at = [&](Colour colour, Vec2 place) {
    const Box box = image.box_of(colour);
    EXPECT_LT(distance(between(box.low, box.high, 0.5), Vec2{20, 20} + scale * (place - Vec2{90, 0})), 2);
  };
  expect_at(palette::kCells[3], {91.5, 4.5});
  expect_at(palette::kStart, {95, 2});
  expect_at(palette::kGoal, {95, 18});
  expect_at(palette::kRoute, {95, 10});
}

TEST(RouteSamples, FollowAConstantAcceleration) {
  const Path samples =
      with_samples_between({{}, {.position = {4, 0}, .distance = 4, .speed = 2, .time = 4}}, 1);
  ASSERT_EQ(samples.size(), 5);
  EXPECT_EQ(samples[1].position, (Vec2{1, 0}));
  EXPECT_DOUBLE_EQ(samples[1].speed, 1);
  EXPECT_DOUBLE_EQ(samples[1].time, 2);
}

TEST(RouteSamples, TurnTheShortWayThroughAPivot) {
  const auto facing = [](double degrees) {
    return PathPoint{.position = {}, .heading = to_radians(degrees)};
  };
  const Path path{facing(140), facing(175), facing(-150)};
  const Path samples = with_samples_between(path, 1);
  EXPECT_EQ(samples.size(), 9);
  for (const PathPoint& sample : samples) EXPECT_GE(std::abs(sample.heading), to_radians(140));
  ASSERT_EQ(pivots_of(path).size(), 1);
  EXPECT_NEAR(pivots_of(path)[0].turn, to_radians(70), 1e-12);
}

TEST(ShownRoutes, AreFewerWhenTheyAreLongButKeepTheFailures) {
  std::vector<PlannedRoute> routes(100, {{}, {.path = Path(10)}});
  EXPECT_EQ(routes_to_show(routes).size(), 100);
  for (PlannedRoute& route : routes) route.plan.path.resize(5000);
  routes.back().plan = {.status = PlanStatus::kUnreachable};
  const std::vector<std::size_t> shown = routes_to_show(routes);
  EXPECT_NEAR(shown.size(), 11, 1);
  EXPECT_EQ(shown.back(), 99);
}

}  // namespace
}  // namespace wayfield

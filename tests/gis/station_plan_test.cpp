#include "gis/gis_test.hpp"

namespace wayfield {
namespace {

constexpr const char* kSurvey =
    R"({"type":"ComplexItem","complexItemType":"survey","polygon":[[49.995,8],[49.995,8.01],[50.005,8.01],[50.005,8]]})";

std::vector<int> commands_of(const std::vector<MissionItem>& items) {
  std::vector<int> commands(items.size());
  std::ranges::transform(items, commands.begin(),
                         [](const MissionItem& item) { return static_cast<int>(item.command); });
  return commands;
}

std::string item(int command, double latitude = 0, double longitude = 0, double altitude = 0) {
  return fmt::format(R"({{"type":"SimpleItem","command":{},"frame":{},"params":[15,0,0,null,{},{},{}]}})",
                     command, latitude == 0 ? 2 : 3, latitude, longitude, altitude);
}

std::string plan(const std::vector<std::string>& items, std::string_view fences = "") {
  return fmt::format(
      R"({{"fileType":"Plan","mission":{{"plannedHomePosition":[50,8.005,123.5],"items":[{}]}},"geoFence":{{{}}}}})",
      fmt::join(items, ","), fences);
}

std::string circle(bool inclusion, double longitude, double radius) {
  return fmt::format(R"({{"inclusion":{},"circle":{{"center":[50,{}],"radius":{}}}}})", inclusion, longitude,
                     radius);
}

class StationPlans : public GisTest {
 protected:
  OwnPlan own(std::string_view text) { return load_own_plan(folder.write("own", text), frame); }
};

TEST_F(StationPlans, GiveTheirAreaHomeAndEnds) {
  const Site site =
      site_of(plan({item(530), item(22, 50.001, 8.005, 40), item(16, 50.002, 8.005, 60), kSurvey,
                    item(16, 50.004, 8, 60), item(16, 50.003, 8.005, 25), item(178), item(21, 50, 8.005)}));
  EXPECT_NEAR(size_of(site.area), kFieldSize, 30);
  EXPECT_LT(norm(*site.plan.home), 1e-6);
  EXPECT_EQ(site.plan.home_elevation, 123.5);
  ASSERT_THAT(commands_of(site.plan.ends.takeoff), ElementsAre(22));
  const MissionItem& takeoff = site.plan.ends.takeoff[0];
  EXPECT_NEAR(takeoff.position->y, 111.23, 0.01);
  EXPECT_EQ(takeoff.altitude, 40);
  EXPECT_EQ(takeoff.params[0], 15);
  EXPECT_TRUE(std::isnan(takeoff.params[3]));
  ASSERT_THAT(commands_of(site.plan.ends.landing), ElementsAre(16, 178, 21));
  EXPECT_EQ(site.plan.ends.landing[0].altitude, 25);
  EXPECT_FALSE(site.plan.ends.landing[1].position);
}

TEST_F(StationPlans, TakeNoApproachFromBeforeTheSurvey) {
  EXPECT_THAT(commands_of(own(plan({item(16, 50.002, 8, 60), kSurvey, item(21, 50, 8)})).ends.landing),
              ElementsAre(21));
  EXPECT_THAT(own(plan({kSurvey, item(20)})).ends.landing, IsEmpty());
}

TEST_F(StationPlans, ExpandLandingPatterns) {
  const OwnEnds wing = own(plan({R"({"complexItemType":"fwLandingPattern","altitudesAreRelative":true,
      "landingApproachCoordinate":[50.004,8.006,40],"landCoordinate":[50,8.005,0],"loiterRadius":75,
      "loiterClockwise":false,"stopTakingPhotos":true,"stopVideoPhotos":true,
      "useDoChangeSpeed":true,"finalApproachSpeed":14})"}))
                           .ends;
  ASSERT_THAT(commands_of(wing.landing), ElementsAre(189, 178, 206, 2001, 2501, 31, 21));
  EXPECT_THAT(wing.landing[1].params, ElementsAre(0, 14, -1, 0));
  EXPECT_THAT(wing.landing[5].params, ElementsAre(1, -75, 0, 1));
  EXPECT_EQ(wing.landing[5].altitude, 40);
  EXPECT_EQ(wing.landing[5].frame, ItemFrame::kAboveHome);

  const OwnEnds vtol = own(plan({R"({"complexItemType":"vtolLandingPattern","altitudesAreRelative":false,
      "loiterCoordinate":[50.004,8.006,160],"landCoordinate":[50,8.005,123],"useLoiterToAlt":false})"}))
                           .ends;
  ASSERT_THAT(commands_of(vtol.landing), ElementsAre(189, 16, 85));
  EXPECT_EQ(vtol.landing[2].frame, ItemFrame::kAboveSea);
}

TEST_F(StationPlans, KeepOnTheSafeSideOfCircles) {
  const Fences fences = zones_of(
      plan({}, fmt::format(R"("circles":[{},{}])", circle(false, 8.005, 100), circle(true, 8.005, 1000))));
  for (int degrees = 0; degrees < 360; ++degrees) {
    const Vec2 way = direction(to_radians(degrees));
    EXPECT_TRUE(covers(fences.no_fly, 99.99 * way) && !covers(fences.no_fly, 101 * way)) << degrees;
    EXPECT_TRUE(covers(fences.fence, 990 * way) && !covers(fences.fence, 1000.01 * way)) << degrees;
  }
}

TEST_F(StationPlans, StayInsideEveryInclusion) {
  const auto two = [](double radius) {
    return plan({}, fmt::format(R"("circles":[{},{}])", circle(true, 8, radius), circle(true, 8.01, radius)));
  };
  const Fences fences = zones_of(two(500));
  EXPECT_TRUE(covers(fences.fence, {0, 0}));
  EXPECT_FALSE(covers(fences.fence, {300, 0}) || covers(fences.fence, {-300, 0}));
  EXPECT_THAT(fences.notes, ElementsAre(HasSubstr("inside all of them")));
  EXPECT_THAT(refusal_of([&] { zones_of(two(300)); }), HasSubstr("share no ground"));
}

TEST_F(StationPlans, ReadWaypointsWithCommentsAndAnySeparator) {
  const OwnPlan read =
      own("QGC WPL 110\r\n# home\r\n0 1 0 16 0 0 0 0 50 8.005 88 1\r\n\r\n"
          "1,0,3,22,12,0,0,NaN,0,0,30,1\r\n"
          "2\t0\t3\t189\t0\t0\t0\t0\t0\t0\t0\t1\r\n3 0 0 177 5 1 0 0 0 0 0 1\r\n"
          "4 0 11 16 0 0 0 0 50.003 8.005 25 1\r\n5 0 3 21 0 0 0 0 50 8.005 0 1\r\n");
  EXPECT_EQ(read.home_elevation, 88);
  EXPECT_FALSE(read.ends.takeoff.at(0).position);
  EXPECT_EQ(read.ends.takeoff[0].altitude, 30);
  ASSERT_THAT(commands_of(read.ends.landing), ElementsAre(189, 16, 21));
  EXPECT_EQ(read.ends.landing[1].frame, ItemFrame::kAboveTerrain);
  EXPECT_THAT(read.notes, ElementsAre(HasSubstr("jump")));
}

TEST_F(StationPlans, NameWhatIsWrong) {
  const auto refusal = [&](const std::string& text) { return refusal_of([&] { own(text); }); };
  EXPECT_THAT(refused(plan({item(22, 50, 8)})), HasSubstr("the plan has no survey"));
  EXPECT_THAT(refusal_of([&] { zones_of(plan({kSurvey})); }), HasSubstr("the plan has no fence"));
  EXPECT_THAT(refusal(plan({item(530), R"({"command":16,"frame":3,"params":[0,0]})"})),
              HasSubstr("in item 2, there are 2 parameters"));
  EXPECT_THAT(refusal(plan({item(21, 8, 50)})), HasSubstr("swapped"));
  EXPECT_THAT(refusal(plan({}, R"("polygons":[{"polygon":[[50,8],[50,9],[51,9]]}])")),
              HasSubstr("whether it is an inclusion"));
  EXPECT_THAT(refusal("QGC WPL 110\n0 1 0 16 0 0 0 0 50 8\n"),
              HasSubstr("own, line 2: the line has 10 fields"));
  EXPECT_THAT(refusal("QGC WPL 110\n1 0 0 5002 3 0 0 0 50 8 0 1\n"),
              HasSubstr("has 1 corners, but its rows say 3"));
  EXPECT_THAT(refusal(polygon_json(kField)), HasSubstr("must be a .plan"));
}

}  // namespace
}  // namespace wayfield

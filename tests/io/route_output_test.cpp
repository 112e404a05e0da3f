#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "wayfield/io/route_csv.hpp"
#include "wayfield/io/route_json.hpp"

namespace wayfield {
namespace {

nlohmann::json parsed(const Json& json) { return nlohmann::json::parse(json.text()); }

TEST(RouteJson, APathReadsBackToTheSameBits) {
  std::mt19937 random(1);
  const auto number = [&] {
    return std::ldexp(std::normal_distribution()(random), static_cast<int>(random() % 200) - 100);
  };
  Path path(500);
  for (PathPoint& point : path) point = {{number(), number()}, number()};
  const nlohmann::json read = parsed(path_json(path));
  ASSERT_EQ(read.size(), path.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    EXPECT_EQ(read[i].get<std::vector<double>>(),
              (std::vector{path[i].position.x, path[i].position.y, path[i].heading}));
  }
}

TEST(RouteJson, GivesTheFiguresOrTheReason) {
  const Plan solved{
      .path = {{.position = {}, .curvature = -2}, {.position = {}, .distance = 3, .curvature = 1, .time = 4}},
      .expanded_nodes = 5};
  EXPECT_EQ(plan_json(solved).text(),
            R"({"status":"ok","length_m":3,"travel_time_s":4,"max_curvature_per_m":2,"expanded_nodes":5})");
  const Plan failed{PlanStatus::kUnreachable, "Too narrow.", Bottleneck{{1, 2}, 0.5, -0.25}};
  EXPECT_EQ(plan_json(failed).text(),
            R"({"status":"unreachable","reason":"Too narrow.",)"
            R"("tightest":{"x":1,"y":2,"width_m":0.5,"clearance_m":-0.25},"expanded_nodes":0})");
}

TEST(Json, StaysValidWhateverItHolds) {
  const std::string awkward = "\"a\\b\"\n\x01 \xC3\xA9";
  EXPECT_EQ(parsed(Json::object().add(awkward, awkward))[awkward], awkward);
  EXPECT_EQ(parsed("caf\xE9.yaml"), "caf\xEF\xBF\xBD.yaml");
  EXPECT_EQ(Json::list({kInfinity, std::nan(""), -0.0, true, 7, Json::list({})}).text(),
            "[null,null,0,true,7,[]]");
}

TEST(RouteCsv, HasARowForEachPoint) {
  const Path path{{{1, 2}, 0.5}, {{1.25, -3}, 0.75, 5, -0.1, 0.3, 12}};
  EXPECT_EQ(route_csv(path, [](const Pose2& pose) { return pose.position.x + pose.heading; }),
            "t,x,y,heading,distance,curvature,speed,clearance\n"
            "0,1,2,0.5,0,0,0,1.5\n"
            "12,1.25,-3,0.75,5,-0.1,0.3,2\n");
}

}  // namespace
}  // namespace wayfield

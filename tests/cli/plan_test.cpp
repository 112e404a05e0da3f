#include "cli/program.hpp"
#include "wayfield/core/geometry.hpp"

namespace wayfield {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class PlanCommand : public ProgramTest {
 protected:
  Reply cross_room(const std::string& flags) { return plan("--from -3,-2.5 --to 3,-2.5 " + flags); }
  std::string refused(const std::string& arguments) {
    const Reply outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.exit_code, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    return outcome.err;
  }
};

Polyline points_of(const json& path) {
  Polyline points;
  for (const json& point : path) points.push_back({point[0], point[1]});
  return points;
}

double closest_approach(const Polyline& points, Vec2 place) {
  double least = kInfinity;
  for (std::size_t i = 1; i < points.size(); ++i) {
    least = std::min(least, distance(Segment{points[i - 1], points[i]}.closest_to(place), place));
  }
  return least;
}

TEST_F(PlanCommand, PrintsOneLineOfJson) {
  const Reply outcome = cross_room("--radius 0.2 --clearance 0.1 --json");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  ASSERT_EQ(outcome.json_lines().size(), 1U);
  const json summary = outcome.json();
  const Polyline points = points_of(summary["path"]);
  EXPECT_EQ(summary["status"], "ok");
  EXPECT_EQ(points.front(), (Vec2{-3, -2.5}));
  EXPECT_EQ(points.back(), (Vec2{3, -2.5}));
  EXPECT_NEAR(summary["length_m"], length_of(points), 1e-9);
  EXPECT_GT(summary["travel_time_s"], length_of(points) / 0.5);
  EXPECT_GE(summary["min_clearance_m"], 0.1 - 1e-9);
  EXPECT_GE(closest_approach(points, {0.2, 1}), 0.3 - 1e-9);
  for (const char* key : {"max_curvature_per_m", "time_ms", "setup_ms"})
    EXPECT_TRUE(summary[key].is_number()) << key;
}

TEST_F(PlanCommand, WritesItsFilesAndNamesTheReport) {
  const Reply outcome = cross_room("--vehicle jackal -o out");
  EXPECT_THAT(outcome.out, StartsWith("Route: "));
  EXPECT_THAT(outcome.out, EndsWith("Report: out/report.html\n"));
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("report.html", "route.csv", "route.png", "summary.json"));
  EXPECT_THAT(content_of(folder / "out/route.png"), StartsWith("\x89PNG"));
  const std::string csv = content_of(folder / "out/route.csv");
  EXPECT_THAT(csv, StartsWith("t,x,y,heading,distance,curvature,speed,clearance\n0,-3,-2.5,"));
  EXPECT_EQ(std::ranges::count(csv, '\n'),
            1 + json::parse(content_of(folder / "out/summary.json"))["path"].size());

  const Reply again = cross_room("--vehicle jackal -o out --no-report --json");
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("route.csv", "route.png", "summary.json"));
  EXPECT_EQ(again.out, content_of(folder / "out/summary.json"));
}

TEST_F(PlanCommand, RecordsTheSettingsUsed) {
  folder.write("cart.yaml", "radius: 0.2\nclearance: 0.9\nmax_turn_rate_deg: 60");
  const json settings =
      cross_room("--vehicle cart.yaml --clearance 0.05 --heuristic density --planner astar --seed 7 --json")
          .json()["settings"];
  EXPECT_EQ(settings["vehicle"], "cart");
  EXPECT_EQ(settings["clearance_m"], 0.05);
  EXPECT_EQ(settings["max_turn_rate_deg"], 60);
  EXPECT_EQ(settings["heuristic"], "density");
  EXPECT_EQ(settings["seed"], 7);
  EXPECT_GT(settings["preferred_clearance_m"], 0.05);
}

TEST_F(PlanCommand, PassesEachViaWithHeadingsInDegrees) {
  const json path =
      run("plan --from -3,-2,-90 --via -4,2 --via -.5,1.5 room.yaml --to=3,0,45 --radius 0.2 --json")
          .json()["path"];
  EXPECT_NEAR(wrapped(path.front()[2]), -kPi / 2, 1e-9);
  EXPECT_NEAR(wrapped(path.back()[2]), kPi / 4, 1e-9);
  EXPECT_LT(closest_approach(points_of(path), {-4, 2}), 1e-6);
  EXPECT_LT(closest_approach(points_of(path), {-0.5, 1.5}), 1e-6);
}

TEST_F(PlanCommand, NoRouteGivesTheTightestPlaceAndDropsTheOldRoute) {
  ASSERT_EQ(plan("--from -3,0 --to 3,0 --radius 0.4 -o out").exit_code, 0);
  const Reply outcome = plan("--from -3,0 --to 3,0 --radius 0.4 --clearance 0.3 -o out --json");
  EXPECT_EQ(outcome.exit_code, 1);
  const json summary = outcome.json();
  EXPECT_EQ(summary["status"], "unreachable");
  EXPECT_EQ(outcome.err, "wayfield: " + summary["reason"].get<std::string>() + "\n");
  EXPECT_NEAR(summary["tightest"]["y"], 1.5, 0.05);
  EXPECT_NEAR(summary["tightest"]["clearance_m"], 0.1, 0.01);
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("report.html", "route.png", "summary.json"));
}

TEST_F(PlanCommand, AWaypointOffTheMapOrInAWallIsBadInputButHasAReport) {
  for (const auto& [start, status] : {std::pair{"9,0", "off_map"}, {"0,0", "in_obstacle"}}) {
    const Reply outcome = plan(std::string("--to 3,0 --radius 0.2 --json -o out --from ") + start);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_EQ(outcome.json()["status"], status);
    EXPECT_THAT(outcome.err, HasSubstr("start"));
    EXPECT_TRUE(std::filesystem::remove(folder / "out/report.html"));
  }
}

TEST_F(PlanCommand, BadInputLeavesEarlierOutputAlone) {
  const std::string earlier = cross_room("--radius 0.2 -o out --json").out;
  folder.write("room.pgm", "P5 100 60 255\n");
  EXPECT_EQ(refused("plan room.yaml --from 1,1 --to 2,2 --radius 0.2 -o out"),
            "wayfield: room.yaml, line 1: image room.pgm: the file is cut short: it ends after 14 bytes\n");
  EXPECT_EQ(content_of(folder / "out/summary.json"), earlier);
  EXPECT_EQ(names_in(folder / "out").size(), 4U);
}

TEST_F(PlanCommand, DoesNotWriteOverAMasksImage) {
  folder.write("out/route.png", content_of(folder / "room.pgm"));
  const std::string yaml = content_of(folder / "room.yaml");
  folder.write("mask.yaml", "image: out/route.png" + yaml.substr(yaml.find('\n')));
  expect_refusal(plan("--from -3,-1 --to 3,-1 --radius 0.2 --keep-out mask.yaml -o out"),
                 "route.png: the output would replace this input");
}

TEST_F(PlanCommand, TheGoalMayBeTheStart) {
  const Reply outcome = plan("--from 2,1 --to 2,1 --radius 0.2 -o out --json");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["length_m"], 0);
}

TEST_F(PlanCommand, AKeepOutMaskShutsTheDoor) {
  write_map("mask", [](double x, double y) { return std::abs(x) < 0.5 && y > 0; });
  EXPECT_EQ(cross_room("--radius 0.2 --keep-out mask.yaml").exit_code, 1);
}

TEST_F(PlanCommand, AllowUnknownReachesPastTheMap) {
  const Reply outcome = plan("--from 3,0 --to 8,-5 --radius 0.2 --allow-unknown --json");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_NEAR(outcome.json()["length_m"], std::hypot(5, 5), 1e-6);
}

TEST_F(PlanCommand, AnAwkwardFileNameStaysText) {
  folder.write("caf\xE9 \"1\".yaml", content_of(folder / "room.yaml"));
  const Reply outcome = run("plan 'caf\xE9 \"1\".yaml' --from 1,1 --to 2,2 --radius 0.2 --json -o out");
  EXPECT_EQ(outcome.json()["settings"]["map"], "caf\xEF\xBF\xBD \"1\".yaml");
}

TEST_F(PlanCommand, NamesABadFlag) {
  const std::string whole = "plan room.yaml --from 1,1 --to 2,2 --radius 0.2 ";
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"plan room.yaml --from 1,1 --radius 1",
            "give both --from X,Y and --to X,Y, or else --queries FILE"},
           {"plan room.yaml --from 1,1 --to 2,2", "give --vehicle NAME|FILE or --radius M"},
           {whole + "--via 1,nan", "the y of --via is 'nan', but must be a finite number"},
           {whole + "--via 1,5,2,5", "--via is '1,5,2,5', but must be X,Y or X,Y,DEG with decimal points"},
           {whole + "--clearance -1", "--clearance is -1, but must be 0 or more"},
           {whole + "--preferred-clearance inf",
            "--preferred-clearance is 'inf', but must be a finite number"},
           {whole + "--planner rrt", "--planner is 'rrt', but must be astar or flow"},
           {whole + "--heuristic x", "--heuristic is 'x', but must be distance or density"},
           {whole + "--threads 1.5", "--threads is '1.5', but must be a whole number"},
           {whole + "--seed -1", "--seed is '-1', but must be a whole number from 0 to 2^64 - 1"},
           {whole + "-o", "--output is '--json', but must be a name"},
           {whole + "--vehicle jackal", "excludes"},
           {whole + "--queries q.csv", "excludes"},
           {whole + "--speed", "--speed"},
       }) {
    EXPECT_THAT(refused(arguments), HasSubstr(message));
  }
}

TEST_F(PlanCommand, HasHelpAndAVersion) {
  for (const char* arguments : {"--help", "plan --help"}) {
    const Reply outcome = run(arguments);
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out, HasSubstr("wayfield plan examples/"));
  }
  for (const char* arguments : {"--version", "plan --version"}) {
    EXPECT_THAT(run(arguments).out, testing::MatchesRegex("wayfield [0-9.]+\n"));
  }
  EXPECT_EQ(run("").exit_code, 2);
}

}  // namespace
}  // namespace wayfield

#include <fmt/core.h>

#include "cli/program.hpp"
#include "cli/route_sample.hpp"
#include "support/real_data.hpp"
#include "wayfield/report/plan_report.hpp"

namespace wayfield {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Batch : public ProgramTest {
 protected:
  Reply answer(const std::string& rows, const std::string& flags) {
    folder.write("q.csv", "start_x,start_y,goal_x,goal_y\n" + rows);
    return plan("--queries q.csv " + flags);
  }
};

TEST_F(Batch, AnswersInFileOrderOnAnyThreadCount) {
  constexpr int kCount = 150;
  const auto start_x = [](int i) { return -4 + i / 70.0; };
  std::string rows;
  for (int i = 0; i < kCount; ++i) rows += fmt::format("{},-2,3,{}\n", start_x(i), i % 5 - 2);
  const Reply alone = answer(rows, "--radius 0.2 --json --threads 1");
  EXPECT_EQ(alone.exit_code, 0);
  EXPECT_EQ(alone.err, "");
  const std::vector<json> lines = alone.json_lines();
  const std::vector<json> threaded = answer(rows, "--radius 0.2 --json --threads 4").json_lines();
  ASSERT_EQ(lines.size(), kCount);
  ASSERT_EQ(threaded.size(), kCount);
  for (int i = 0; i < kCount; ++i) {
    EXPECT_EQ(lines[i]["path"][0][0], start_x(i));
    EXPECT_EQ(lines[i]["path"], threaded[i]["path"]);
    EXPECT_TRUE(lines[i].contains("time_ms"));
    EXPECT_EQ(lines[i].contains("setup_ms"), i == 0);
  }
}

TEST_F(Batch, AFailureGetsItsLineToo) {
  const std::string rows = "-3,0,3,0\n9,9,3,0\n2,0,3,0\n";
  ASSERT_EQ(plan("--from 2,0 --to 3,0 --radius 0.6 -o out").exit_code, 0);
  const Reply outcome = answer(rows, "--radius 0.6 --json -o out");
  EXPECT_EQ(outcome.exit_code, 1);
  const std::vector<json> lines = outcome.json_lines();
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(lines[0]["status"], "unreachable");
  EXPECT_TRUE(lines[0].contains("tightest"));
  EXPECT_EQ(lines[1]["status"], "off_map");
  EXPECT_TRUE(lines[1].contains("reason"));
  EXPECT_EQ(lines[2]["status"], "ok");

  EXPECT_THAT(names_in(folder / "out"),
              ElementsAre("answers.jsonl", "report.html", "route.png", "summary.json"));
  EXPECT_EQ(content_of(folder / "out/answers.jsonl"), outcome.out);
  const json summary = json::parse(content_of(folder / "out/summary.json"));
  EXPECT_EQ(summary["status"], "failed");
  EXPECT_EQ(summary["solved"], 1);
  EXPECT_THAT(answer(rows, "--radius 0.6").out,
              testing::AllOf(HasSubstr("Solved 1 of 3"), HasSubstr("Query 2: ")));
}

TEST_F(Batch, ABadRowStopsItBeforeAnyAnswer) {
  const Reply outcome = answer("1,1,2,2\n1,1,inf,2\n", "--radius 0.2 --json");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(outcome.err, "wayfield: q.csv, line 3: goal_x is 'inf', but must be a finite number\n");
}

TEST_F(Batch, TakesAMovingAiMapAndScenario) {
  folder.write("a.map", "type octile\nheight 2\nwidth 4\nmap\n....\n@@@.\n");
  folder.write("a.scen", "version 1\n0 a.map 4 2 0 0 3 0 3\n");
  EXPECT_NEAR(run("plan a.map --queries a.scen --radius 0 --json").json()["length_m"], 3, 1e-9);
}

TEST(RouteSample, KeepsEveryOutcomeAndAnEvenSpreadOfPaths) {
  std::vector<PlannedRoute> routes;
  cli::RouteSample sample(routes);
  for (int i = 0; i < 100; ++i) sample.add({{}, {.path = Path(10'000)}});
  ASSERT_EQ(routes.size(), 100U);
  for (int i = 0; i < 100; ++i) EXPECT_EQ(routes[i].plan.path.empty(), i % 8 != 0) << i;
}

using RealBatch = RealDataTest;

TEST_F(RealBatch, SolvesEveryQueryInTheDepot) {
  const Reply outcome =
      run_wayfield(TempFolder(), fmt::format("plan '{}' --queries '{}' --radius 0.18",
                                             absolute(data("ros_maps/nav2/depot.yaml")).string(),
                                             absolute(data("queries/depot.csv")).string()));
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace wayfield

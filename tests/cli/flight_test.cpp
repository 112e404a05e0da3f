#include "cli/program.hpp"

namespace wayfield {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class FlightCommand : public ProgramTest {
 protected:
  /// A small field, with a building on the way to it.
  Reply fly(const std::string& flags, const std::string& more_keys = "") {
    folder.write("s.yaml",
                 "vehicle: fixed-wing\nstart: {position: [-700, 50]}\nwind: {from_deg: 300, speed: 3}\n"
                 "survey: {area: [[0, 0], [300, 0], [300, 110], [0, 110]], spacing: 60, swath: 75}\n"
                 "obstacles: [polygon: [[-380, 20], [-340, 20], [-340, 80], [-380, 80]]]\n" +
                     more_keys);
    return run("simulate s.yaml " + flags);
  }
  std::string text_in(const std::string& file) { return content_of(folder / file); }
};

TEST_F(FlightCommand, WritesATraceThatBearsOutItsSummary) {
  const Reply outcome = fly("-o out --json --turns shortest --pattern least-width");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(names_in(folder / "out"),
              ElementsAre("policy.json", "report.html", "summary.json", "trace.csv"));
  EXPECT_EQ(text_in("out/summary.json"), outcome.out);
  std::string trace = text_in("out/trace.csv");
  ASSERT_THAT(trace,
              StartsWith("t,x,y,heading,airspeed,bank,camera\n0.000000,-700.000000,50.000000,0.000000,"));

  std::ranges::replace(trace, ',', ' ');
  std::istringstream rows(trace.substr(trace.find('\n')));
  std::array<double, 7> row{};
  double clearance = 1e9;
  double pictures = 0;
  while (rows >> row[0] >> row[1] >> row[2] >> row[3] >> row[4] >> row[5] >> row[6]) {
    clearance = std::min(clearance, std::hypot(row[1] - std::clamp(row[1], -380.0, -340.0),
                                               row[2] - std::clamp(row[2], 20.0, 80.0)));
    pictures += row[6];
  }
  const json summary = outcome.json();
  EXPECT_EQ(summary["status"], "covered");
  EXPECT_GT(pictures, 100);
  EXPECT_NEAR(summary["duration_s"], row[0], 1e-6);
  EXPECT_NEAR(summary["static_clearance_m"], clearance, 1e-4);
  for (const char* key : {"coverage", "converged_share", "step_ms_median", "step_ms_max",
                          "lateral_error_mean_m", "lateral_error_max_m"}) {
    EXPECT_TRUE(summary[key].is_number()) << key;
  }
  EXPECT_EQ(summary["settings"]["wind_from_deg"], 300);
  EXPECT_EQ(summary["settings"]["turns"], "shortest");
  EXPECT_EQ(summary["settings"]["pattern"], "least-width");
}

TEST_F(FlightCommand, GivesOneTraceForOneSeedAndListsFailures) {
  fly("--seed 5 --threads 1 -o one --no-report", "time_limit: 30");
  const Reply batch = fly("--seed 5 --runs 3 --threads 2 -o batch", "time_limit: 30");
  EXPECT_EQ(text_in("one/trace.csv"), text_in("batch/trace.csv"));
  EXPECT_EQ(batch.exit_code, 1);
  EXPECT_THAT(batch.out, AllOf(StartsWith("0 of 3 runs covered the area\n"), HasSubstr("Coverage (%)"),
                               HasSubstr("--seed 7: the time limit")));
  EXPECT_EQ(batch.err, "wayfield: 3 of 3 runs failed; replay the first with --seed 5\n");
  EXPECT_EQ(json::parse(text_in("batch/summary.json"))["runs"]["failures"][1]["seed"], 6);
}

TEST_F(FlightCommand, GoesOnFromAPolicyOrLearnsNothing) {
  ASSERT_EQ(fly("-o first --no-report").exit_code, 0);
  json policy = json::parse(text_in("first/policy.json"));
  EXPECT_NE(policy["critic"], json(std::array<double, 8>{}));

  policy["learning_rate"] = 0;
  folder.write("frozen.json", policy.dump());
  EXPECT_EQ(fly("--policy frozen.json -o second --no-report --json").json()["settings"]["policy"],
            "frozen.json");
  EXPECT_EQ(json::parse(text_in("second/policy.json")), policy);
  expect_refusal(fly("--policy first/policy.json -o first"), "the output would replace this input");

  EXPECT_EQ(fly("--no-policy -o second --no-report --json").json()["settings"]["policy"], "none");
  EXPECT_EQ(json::parse(text_in("second/policy.json")), policy);
}

TEST_F(FlightCommand, FliesOnThreads) {
  const json summary = fly("--threaded --json", "time_limit: 5").json();
  EXPECT_EQ(summary["settings"]["threaded"], true);
  EXPECT_NEAR(summary["length_m"], 110, 20);
}

TEST_F(FlightCommand, CoversTheExampleFarmAndSaysWhereItIs) {
  const Reply outcome = run("simulate '" WAYFIELD_EXAMPLES "/farm/scenario.yaml' --json");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_NEAR(outcome.json()["origin"][0], 52.905, 0.002);
  EXPECT_NEAR(outcome.json()["origin"][1], 12.609, 0.003);
}

TEST_F(FlightCommand, RefusesTheOtherKindsFlags) {
  expect_refusal(fly("--true-pose"), "--true-pose is for a ground vehicle, but s.yaml is a flight");
  expect_refusal(fly("--policy p.json --no-policy"), "excludes");
  folder.write("drive.yaml", "vehicle: jackal\nstart: {position: [0, 0]}\ngoals: [[1, 0]]");
  for (const std::string flag :
       {"--policy p.json", "--no-policy", "--threaded", "--turns shortest", "--pattern quickest"}) {
    expect_refusal(run("simulate drive.yaml " + flag),
                   flag.substr(0, flag.find(' ')) + " is for a fixed wing");
  }
}

}  // namespace
}  // namespace wayfield

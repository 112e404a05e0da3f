#include "cli/program.hpp"

namespace wayfield {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class SimulateCommand : public ProgramTest {
 protected:
  /// Through the room's door.
  Reply simulate(const std::string& flags, const std::string& more_keys = "") {
    folder.write("s.yaml",
                 "vehicle: jackal\nmap: room.yaml\nstart: {position: [-3, -1], heading_deg: 90}\n"
                 "goals: [[3, -1]]\n" +
                     more_keys);
    return run("simulate s.yaml " + flags);
  }
  std::string trace_in(const std::string& name) { return content_of(folder / name / "trace.csv"); }
};

TEST_F(SimulateCommand, DrivesOnAMapAsItsScenarioWould) {
  ASSERT_EQ(simulate("-o written --no-report").exit_code, 0);
  const std::string trip = "simulate room.yaml --vehicle jackal --from -3,-1,90 --to 3,-1 ";
  ASSERT_EQ(run(trip + "-o typed --no-report").exit_code, 0);
  EXPECT_EQ(trace_in("typed"), trace_in("written"));
  const json by_flow = run(trip + "--via -3,2 --controller flow --json").json();
  EXPECT_EQ(by_flow["goals_reached"], 2);
  EXPECT_EQ(by_flow["settings"]["controller"], "flow");
  expect_refusal(run("simulate room.yaml"), "give both --from X,Y and --to X,Y; and --vehicle");
  expect_refusal(simulate("--to 1,1"), "s.yaml: --to is for a map, but this is a scenario");
  expect_refusal(run("simulate building.bt"), "this is a 3D map; 'wayfield plan'");
}

TEST_F(SimulateCommand, WritesATraceThatBearsOutItsSummary) {
  const Reply outcome = simulate("-o out --json");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("drive.png", "report.html", "summary.json", "trace.csv"));
  EXPECT_EQ(content_of(folder / "out/summary.json"), outcome.out);
  ASSERT_THAT(trace_in("out"), StartsWith("t,x,y,heading\n0.000000,-3.000000,-1.000000,1.570796\n"));

  std::istringstream rows(trace_in("out").substr(std::strlen("t,x,y,heading\n")));
  std::array<double, 4> last{-0.05, -3, -1, 0};
  double length = 0;
  char comma = 0;
  for (auto row = last; rows >> row[0] >> comma >> row[1] >> comma >> row[2] >> comma >> row[3]; last = row) {
    EXPECT_NEAR(row[0] - last[0], 0.05, 1e-9);
    length += std::hypot(row[1] - last[1], row[2] - last[2]);
  }
  EXPECT_LE(std::hypot(last[1] - 3, last[2] + 1), 0.2);
  const json summary = outcome.json();
  EXPECT_EQ(summary["status"], "arrived");
  EXPECT_NEAR(summary["duration_s"], last[0], 1e-6);
  EXPECT_NEAR(summary["length_m"], length, 1e-3);
  EXPECT_TRUE(summary["mover_clearance_m"].is_null());
  for (const char* key : {"step_ms_median", "step_ms_max", "lateral_error_mean_m", "lateral_error_max_m"}) {
    EXPECT_TRUE(summary[key].is_number()) << key;
  }
}

TEST_F(SimulateCommand, GivesOneTraceForOneSeed) {
  simulate("--seed 5 --threads 1 -o one --no-report");
  const json batch = simulate("--seed 5 --runs 3 --threads 2 -o batch --no-report --json").json();
  simulate("--seed 6 -o other --no-report");
  EXPECT_EQ(trace_in("one"), trace_in("batch"));
  EXPECT_NE(trace_in("one"), trace_in("other"));
  EXPECT_EQ(batch["runs"]["succeeded"], 3);
  EXPECT_LE(batch["runs"]["duration_s"]["min"], batch["duration_s"]);
  EXPECT_FALSE(std::filesystem::exists(folder / "one/report.html"));
}

TEST_F(SimulateCommand, SaysWhyItFailedAndWithWhichSeeds) {
  const Reply alone = simulate("--true-pose --json", "time_limit: 1");
  EXPECT_EQ(alone.exit_code, 1);
  EXPECT_THAT(alone.err, StartsWith("wayfield: time ran out at ("));
  EXPECT_EQ(alone.json()["status"], "time_limit");
  EXPECT_EQ(alone.json()["settings"]["pose_noise_m"], 0);

  const Reply batch = simulate("--runs 2 --seed 8 -o out", "time_limit: 1");
  EXPECT_EQ(batch.exit_code, 1);
  EXPECT_THAT(batch.out, StartsWith("0 of 2 runs arrived\n"));
  EXPECT_THAT(batch.out, HasSubstr("\n--seed 9: time ran out"));
  EXPECT_EQ(json::parse(content_of(folder / "out/summary.json"))["runs"]["failures"][1]["seed"], 9);
}

TEST_F(SimulateCommand, RefusesBadInput) {
  expect_refusal(run("simulate"), "see 'wayfield simulate --help'");
  expect_refusal(simulate("--runs 0"), "--runs is '0', but must be from 1 to 100000");
  expect_refusal(simulate("--json", "wrold: room.yaml"), "s.yaml, line 5: the key 'wrold' is unknown");
  expect_refusal(simulate("--runs 4", "obstacles: [{polygon: [[-4, -2], [-2, -2], [-3, 0]]}]"),
                 "s.yaml: the start (-3, -1) must be clear");
}

TEST_F(SimulateCommand, DrivesTheExampleOrchard) {
  const Reply outcome = run("simulate '" WAYFIELD_EXAMPLES "/orchard/scenario.yaml'");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, StartsWith("Arrived: 4 of 4 goals"));
}

}  // namespace
}  // namespace wayfield

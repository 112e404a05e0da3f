#include "cli/program.hpp"
#include "wayfield/core/vec3.hpp"

namespace wayfield {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

Vec3 place_of(const json& numbers) { return {numbers.at(0), numbers.at(1), numbers.at(2)}; }

std::vector<std::vector<double>> rows_of(const std::string& csv) {
  std::vector<std::vector<double>> rows;
  std::istringstream lines(csv.substr(csv.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) rows.push_back(json::parse('[' + line + ']'));
  return rows;
}

/// Has hall.yaml: 6 x 4 x 3 m, halved by a wall from x = 2.8 to 3.2 that leaves 0.8 m under the ceiling.
class Plan3dTest : public ProgramTest {
 protected:
  static constexpr Box3 kWall{{2.8, 0, 0}, {3.2, 4, 2.2}};

  Plan3dTest() {
    folder.write("hall.yaml",
                 "bounds: {from: [0, 0, 0], to: [6, 4, 3]}\nresolution: 0.1\n"
                 "boxes: [{from: [2.8, 0, 0], to: [3.2, 4, 2.2]}]\n");
  }

  Reply cross(const std::string& flags) { return run("plan hall.yaml --from 1,2,0.7 --to 5,2.1,1 " + flags); }
};

TEST_F(Plan3dTest, WritesATrajectoryThatAFollowerCanUse) {
  const Reply outcome = cross("--vehicle crazyflie --flights 2000 --json -o out");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  const json summary = outcome.json();
  EXPECT_EQ(json::parse(content_of(folder / "out/summary.json")), summary);
  EXPECT_EQ(place_of(summary["path"].front()), Vec3(1, 2, 0.7));
  EXPECT_EQ(place_of(summary["path"].back()), Vec3(5, 2.1, 1));
  EXPECT_GT(summary["climb_m"], 1.5 + 0.07 + 0.05);
  EXPECT_NEAR(summary["battery_left"],
              1 - summary["energy_j"].get<double>() / summary["settings"]["battery_j"].get<double>(), 1e-9);
  EXPECT_LE(summary["risk_bound"], summary["risk_asked"]);
  EXPECT_EQ(summary["flights"], 2000);
  EXPECT_LE(summary["collisions"], 40);

  const std::string csv = content_of(folder / "out/trajectory.csv");
  EXPECT_THAT(csv, testing::StartsWith("t,x,y,z,vx,vy,vz,distance,energy\n"));
  const auto rows = rows_of(csv);
  std::size_t corners = 1;
  double least = kInfinity;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const auto at = [&](std::size_t row, int column) {
      return Vec3(rows[row][column], rows[row][column + 1], rows[row][column + 2]);
    };
    const double step = rows[i][0] - rows[i - 1][0];
    ASSERT_THAT(step, AllOf(testing::Gt(0), testing::Le(0.02 + 1e-9)));
    EXPECT_LT(distance((at(i, 1) - at(i - 1, 1)) / step, between(at(i - 1, 4), at(i, 4), 0.5)), 0.1);
    least = std::min(least, distance(kWall.closest_to(at(i, 1)), at(i, 1)) - 0.07);
    if (at(i, 1) == place_of(summary["path"].at(corners))) ++corners;
  }
  EXPECT_EQ(corners, summary["path"].size());
  EXPECT_NEAR(least, summary["min_clearance_m"], 0.005);
  EXPECT_EQ(rows.back()[0], summary["travel_time_s"]);
  EXPECT_EQ(rows.back()[8], summary["energy_j"]);

  double duration = 0;
  for (const auto& piece : rows_of(content_of(folder / "out/crazyflie.csv"))) duration += piece.at(0);
  EXPECT_NEAR(duration, summary["crazyflie"]["travel_time_s"], 1e-3);
}

TEST_F(Plan3dTest, SaysThatALongFlightIsInPartsAndLeavesNoneBehind) {
  std::string laps;
  for (int lap = 0; lap < 50; ++lap) laps += " --via 5,1,0.5 --via 1,3,0.5";
  const Reply outcome = cross("--radius 0.1 --no-report -o out" + laps);
  EXPECT_THAT(outcome.err, HasSubstr("crazyflie.csv stops short of the goal"));
  EXPECT_TRUE(std::filesystem::exists(folder / "out/crazyflie_2.csv"));

  const Reply refused = cross("--radius 0.5 --json -o out");
  EXPECT_EQ(refused.exit_code, 1);
  const json tightest = refused.json()["tightest"];
  EXPECT_NEAR(tightest["clearance_m"], 0.4 - 0.5, 0.05);
  EXPECT_NEAR(tightest["z"], 2.6, 0.1);
  EXPECT_THAT(refused.err, HasSubstr(refused.json()["reason"].get<std::string>()));
  std::vector<std::string> left;
  for (const auto& file : std::filesystem::directory_iterator(folder / "out"))
    left.push_back(file.path().filename());
  EXPECT_THAT(left, testing::UnorderedElementsAre("report.html", "summary.json"));
}

TEST_F(Plan3dTest, A2dRunRemovesTheEarlierFlightAndNoFileOfTheUsers) {
  const std::string flat = "--radius 0.1 --from=-3,0 --to 3,0 --no-report -o out";
  const auto has = [&](const char* name) { return std::filesystem::exists(folder / "out" / name); };
  ASSERT_EQ(cross("--radius 0.1 --no-report -o out").exit_code, 0);
  const std::string polynomials = content_of(folder / "out/crazyflie.csv");
  folder.write("out/crazyflie_2.csv", polynomials);
  ASSERT_EQ(cross("--radius 0.1 --no-report -o out").exit_code, 0);
  ASSERT_EQ(plan(flat).exit_code, 0);
  EXPECT_FALSE(has("trajectory.csv") || has("crazyflie.csv"));
  EXPECT_TRUE(has("crazyflie_2.csv"));

  folder.write("out/crazyflie.csv", polynomials);
  ASSERT_EQ(plan(flat).exit_code, 0);
  EXPECT_TRUE(has("crazyflie.csv"));

  ASSERT_EQ(cross("--radius 0.1 --no-report -o out").exit_code, 0);
  folder.write("out/trajectory.csv", "start_x,start_y,goal_x,goal_y\n-3,0,3,0\n");
  const Reply batch = plan("--radius 0.1 --queries out/trajectory.csv --no-report -o out");
  EXPECT_EQ(batch.exit_code, 0) << batch.err;
  EXPECT_TRUE(has("trajectory.csv"));
  EXPECT_FALSE(has("crazyflie.csv"));
}

TEST_F(Plan3dTest, AnswersABatchInOrder) {
  folder.write("q.csv",
               "start_x,start_y,start_z,goal_x,goal_y,goal_z\n1,1,1,2,3,2\n1,1,1,3,2,1\n1,2,1,5,2,1\n");
  const Reply outcome = run("plan hall.yaml --queries q.csv --radius 0.2 --json -o out");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_EQ(content_of(folder / "out/answers.jsonl"), outcome.out);
  const std::vector<json> lines = outcome.json_lines();
  ASSERT_EQ(lines.size(), 3);
  EXPECT_NEAR(lines[0]["length_m"], std::sqrt(6), 1e-6);
  EXPECT_TRUE(lines[0].contains("setup_ms"));
  EXPECT_EQ(lines[1]["status"], "in_obstacle");
  EXPECT_EQ(place_of(lines[2]["path"].back()), Vec3(5, 2, 1));
  EXPECT_FALSE(lines[2].contains("setup_ms") || lines[2].contains("flights") ||
               lines[2].contains("energy_j"));
}

TEST_F(Plan3dTest, PassesOnItsFlags) {
  const std::string crazyflie = "--vehicle crazyflie --flights 0 --json ";
  const json usual = cross(crazyflie).json();
  EXPECT_GT(cross(crazyflie + "--payload 0.01").json()["energy_j"], usual["energy_j"]);
  EXPECT_GT(cross(crazyflie + "--speed 0.25").json()["travel_time_s"],
            4 * usual["length_m"].get<double>() - 1);
  const json careful = cross(crazyflie + "--risk 0.001%").json();
  EXPECT_GT(careful["margin_m"], usual["margin_m"]);
  EXPECT_NEAR(careful["risk_asked"], 1e-5, 1e-15);
  EXPECT_EQ(cross(crazyflie + "--risk 0.01").json()["path"], usual["path"]);
  EXPECT_EQ(cross("--radius 0.1 --speed 3 --json").json()["cruise_speed"], 3);

  const Reply flat = cross(crazyflie + "--charge 21%");
  EXPECT_EQ(flat.exit_code, 1);
  EXPECT_EQ(flat.json()["status"], "low_battery");

  const std::string colony =
      crazyflie + "--planner aco --ants 4 --iterations 5 --no-drift-circles --seed 3 --threads ";
  const json by_ants = cross(colony + "1").json();
  EXPECT_EQ(by_ants["settings"]["drift_circles"], false);
  EXPECT_EQ(by_ants.at("path"), cross(colony + "2").json()["path"]);
}

TEST_F(Plan3dTest, RefusesWhatItWouldIgnoreOrMisread) {
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--risk 1", "--risk is '1', but must be above 0 and under 50%"},
           {"--risk 0.5", "as a percentage with its sign"},
           {"--via 2,2", "--via is '2,2', but must be X,Y,Z"},
           {"--heuristic distance", "--heuristic needs a 2D map, but 'hall.yaml' is read as a 3D one"},
           {"--planner flow", "--planner flow needs a 2D map"},
           {"--ants 5", "--ants needs --planner aco"},
           {"--payload 1", "--payload needs a --vehicle"},
           {"--charge 50", "--charge needs a --vehicle"},
           {"--charge 0.8", "a percentage from 1 to 100"},
           {"--weights 1,0,1", "the first two above 0"}}) {
    expect_refusal(cross("--radius 0.1 " + flags), message);
  }
  expect_refusal(cross("--vehicle crazyflie --speed 30"), "at most the vehicle's top speed");
  expect_refusal(run("plan lost.yaml --from 1,1,1 --to 2,2,2 --vehicle m100 --risk 1%"), "no such file");
  for (const std::string flag : {"--drift", "--no-drift-circles --seed", "--planner aco --seed"}) {
    expect_refusal(plan("--from -3,0 --to 3,0 --radius 0.1 " + flag + " 1"), "needs a 3D map");
  }
}

}  // namespace
}  // namespace wayfield

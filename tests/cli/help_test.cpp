#include "cli/program.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

void expect_usual_ending(const Reply& reply, const std::filesystem::path& output) {
  EXPECT_THAT(reply.out, testing::EndsWith("summary.json\nReport: out/report.html\n"));
  const nlohmann::json summary = nlohmann::json::parse(content_of(output / "summary.json"));
  for (const char* key : {"status", "warnings", "settings"}) EXPECT_TRUE(summary.contains(key)) << key;
  auto files = summary.at("files").get<std::set<std::string>>();
  files.insert("summary.json");
  EXPECT_EQ(names_in(output), files);
}

class Help : public ProgramTest, public testing::WithParamInterface<const char*> {};

TEST_P(Help, HasExamplesThatWork) {
  std::filesystem::create_directory_symlink(WAYFIELD_EXAMPLES, folder / "examples");
  const std::string command = GetParam();
  std::istringstream help(run(command + " --help").out);
  std::string heading;
  int examples = 0;
  for (std::string line; std::getline(help, line);) {
    if (line.ends_with(':')) heading = line;
    if (!line.starts_with("  wayfield ")) continue;
    for (std::string more; line.ends_with('\\') && std::getline(help, more);)
      line.replace(line.size() - 1, 1, more);
    const std::string words = line.substr(std::string_view("  wayfield ").size());
    SCOPED_TRACE(words);
    examples += static_cast<int>(words.starts_with(command));
    if (words.find("ros2") != std::string::npos) {
      // These would wait for a peer, so a bad domain stops them once their flags are read.
      EXPECT_THAT(run(words + " --domain 999").err,
                  testing::AnyOf(HasSubstr("999"), HasSubstr("no such file"), HasSubstr("WAYFIELD_ROS2")));
    } else if (heading == "Examples:") {
      const Reply reply = run(words);
      EXPECT_EQ(reply.exit_code, 0) << reply.err;
      if (words.ends_with("-o out")) expect_usual_ending(reply, folder / "out");
    } else {
      expect_refusal(run(words), "no such file");
    }
  }
  EXPECT_GT(examples, 0);
}

INSTANTIATE_TEST_SUITE_P(, Help,
                         testing::Values("", "map", "localize", "plan", "simulate", "survey", "calibrate",
                                         "ros2"),
                         [](const auto& test) { return std::string("wayfield_") + test.param; });

using Words = ProgramTest;

TEST_F(Words, ThatAreUnknownGetTheNearestKnownOne) {
  expect_refusal(run("simulat s.yaml"), "the command 'simulat' is unknown, and the nearest is simulate");
  expect_refusal(plan("--form 1,1 --to 2,2"), "the flag '--form' is unknown, and the nearest is --from");
  expect_refusal(plan("--from 1, 1 --to 2,2"), "'1' belongs to no flag");
}

TEST_F(Words, ThatAreMissingAreAllNamedAtOnce) {
  EXPECT_THAT(plan("").err,
              testing::AllOf(HasSubstr("--from X,Y"), HasSubstr("--vehicle"), HasSubstr("click the map")));
  EXPECT_THAT(run("survey field.kml").err,
              testing::AllOf(HasSubstr("--altitude"), HasSubstr("--camera"), HasSubstr("--vehicle")));
}

/// What follows `opening` on its line.
std::string advised(const std::string& text, const std::string& opening) {
  const std::size_t start = text.find(opening);
  if (start == std::string::npos) return "";
  return text.substr(start + opening.size(), text.find('\n', start) - start - opening.size());
}

using Advice = ProgramTest;

TEST_F(Advice, OnABlockedPlaceCanBeFollowed) {
  const Reply flat = plan("--vehicle jackal --from 0,-1 --to 40,1");
  EXPECT_EQ(flat.exit_code, 2);
  const Reply again = plan("--vehicle jackal --json --from " + advised(flat.out, "Room near the start: ") +
                           " --to " + advised(flat.out, "Room near the goal: "));
  ASSERT_EQ(again.exit_code, 0) << flat.out << again.err;
  const nlohmann::json start = again.json()["path"][0];
  EXPECT_LT(std::hypot(start[0].get<double>(), start[1].get<double>() + 1), 0.8);

  const std::string flight =
      "plan '" WAYFIELD_EXAMPLES "/room/room.yaml' --vehicle crazyflie --flights 0 --to 7.3,0.6,0.5 --from ";
  const Reply in_bench = run(flight + "2,2,0.5");
  EXPECT_EQ(run(flight + advised(in_bench.out, "Room near the start: ")).exit_code, 0) << in_bench.out;
}

TEST_F(Advice, AfterMappingDrivesInTheMap) {
  const Reply mapped =
      run("map '" WAYFIELD_EXAMPLES "/office/drive.log.bz2' --output=\"-Jo's site\" --no-report");
  const Reply driven = run(advised(mapped.out, "To drive in it: wayfield ") + " --json");
  ASSERT_EQ(driven.exit_code, 0) << mapped.out << driven.err;
  EXPECT_GT(driven.json()["length_m"], 19);
  EXPECT_THAT(run("plan \"./-Jo's site/map.yaml\" --radius 0.2 --from 0,0 --to 4,4").out,
              HasSubstr("The map is unknown at the goal"));
}

}  // namespace
}  // namespace wayfield

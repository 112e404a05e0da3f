// Runs that are cut short, and folders that hold an earlier run.
#include <fmt/core.h>
#include <pty.h>
#include <unistd.h>

#include <csignal>

#include "cli/program.hpp"

namespace wayfield {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Mishap : public ProgramTest {
 protected:
  static constexpr const char* kTrip = "room.yaml --from -3,-1 --to 3,-1 --vehicle jackal -o out";

  [[nodiscard]] std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> all;
    for (const std::string& name : names_in(folder / "out")) all[name] = content_of(folder / "out" / name);
    return all;
  }

  /// Runs `script` in a shell where $W is the program.
  Reply in_shell(const std::string& script) {
    folder.write("script", "W='" WAYFIELD_PROGRAM "'\n" + script);
    const int status = std::system(("cd '" + folder.path().string() + "' && sh script 2>err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, "", content_of(folder / "err")};
  }

  /// Signals a long run on a terminal once it shows its progress, and returns all that it showed.
  std::string stopped_by(int signal) {
    const std::string command = "cd '" + folder.path().string() +
                                "' && exec '" WAYFIELD_PROGRAM "' simulate " + kTrip +
                                " --runs 100000 --threads 1";
    int terminal = 0;
    const pid_t child = forkpty(&terminal, nullptr, nullptr, nullptr);
    WAYFIELD_ASSERT(child >= 0);
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
      _exit(127);
    }
    std::string shown;
    for (char letter = 0; read(terminal, &letter, 1) == 1;) {
      shown += letter;
      if (shown.ends_with(" of 100000")) kill(child, signal);
    }
    close(terminal);
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal) << shown;
    return shown;
  }
};

TEST_F(Mishap, ASignalLeavesTheEarlierRunAndNoTraceOfItsOwn) {
  ASSERT_EQ(run(std::string("plan ") + kTrip).exit_code, 0);
  const auto earlier = files();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_THAT(stopped_by(signal),
                testing::AllOf(HasSubstr("Simulating runs: "), testing::EndsWith("\r\x1b[K")));
    EXPECT_EQ(files(), earlier);
  }
  stopped_by(SIGKILL);
  EXPECT_THAT(files(), testing::IsSupersetOf(earlier));
  ASSERT_EQ(run(std::string("plan ") + kTrip).exit_code, 0);
  EXPECT_EQ(files().size(), earlier.size());
}

TEST_F(Mishap, AFullDiskLeavesTheEarlierRun) {
  ASSERT_EQ(run(std::string("plan ") + kTrip).exit_code, 0);
  const auto earlier = files();
  for (const char* command : {"plan", "simulate"}) {
    for (const int blocks : {1, 64})
      expect_refusal(in_shell(fmt::format("ulimit -f {}; $W {} {}", blocks, command, kTrip)),
                     "the output cannot be written");
    EXPECT_EQ(files(), earlier);
  }
}

TEST_F(Mishap, AStandardOutputThatIsFullOrClosedIsReported) {
  const std::string plan = std::string("$W plan --json ") + kTrip;
  expect_refusal(in_shell(plan + " >/dev/full"), "standard output cannot be written: No space left");
  expect_refusal(in_shell(plan + " >&-"), "standard output cannot be written: Bad file");
  expect_refusal(in_shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; " + plan + " >&4"),
                 "standard output cannot be written: Broken pipe");
  EXPECT_EQ(nlohmann::json::parse(content_of(folder / "out/summary.json"))["status"], "ok");
}

TEST_F(Mishap, AWantOfMemoryIsReported) {
  if (in_shell("ulimit -v 200000; $W --version >/dev/null").exit_code != 0)
    GTEST_SKIP() << "A sanitizer needs more address space.";
  // The map grows to hold the goal.
  expect_refusal(in_shell("ulimit -v 200000; $W plan room.yaml --from 1,1 --to 1400,1400 --radius 0.2 "
                          "--allow-unknown -o out"),
                 "there is not enough memory");
  EXPECT_FALSE(exists(folder / "out"));
}

TEST_F(Mishap, AnotherCommandsFilesGoButNotThoseOfTheUser) {
  ASSERT_EQ(run("survey '" WAYFIELD_EXAMPLES
                "/farm/field.geojson' --altitude 100 --spacing 200 --vehicle multirotor -o out")
                .exit_code,
            0);
  folder.write("out/route.kml", "edited");
  folder.write("out/mission-2.plan", "mine");
  folder.write("out/route-2.csv", "mine");
  const Reply reply = run(std::string("plan ") + kTrip);
  EXPECT_THAT(reply.out,
              HasSubstr("Removed from the earlier run: mission.plan, mission.waypoints, route.geojson\n"));
  EXPECT_EQ(reply.err, "wayfield: warning: out also holds route-2.csv, which this run did not write\n");
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("mission-2.plan", "report.html", "route-2.csv",
                                                    "route.csv", "route.kml", "route.png", "summary.json"));
  EXPECT_EQ(nlohmann::json::parse(content_of(folder / "out/summary.json"))["files"],
            nlohmann::json({"route.csv", "route.png", "report.html"}));
}

TEST_F(Mishap, AMapOutlastsTheRunsThatShareItsFolder) {
  const std::string map = "map '" WAYFIELD_EXAMPLES "/office/drive.log.bz2' --no-report -o out";
  ASSERT_EQ(run(map).exit_code, 0);
  ASSERT_EQ(run("plan out/map.yaml --from 0,0 --to 5,0 --radius 0.2 --no-report -o out").exit_code, 0);
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("map.png", "map.yaml", "route.csv", "route.png",
                                                    "summary.json", "trajectory.png", "trajectory.tum"));
  ASSERT_EQ(run(map).exit_code, 0);
  ASSERT_EQ(run(std::string("simulate --no-report ") + kTrip).exit_code, 0);
  EXPECT_THAT(names_in(folder / "out"),
              ElementsAre("drive.png", "map.png", "map.yaml", "summary.json", "trace.csv"));
}

TEST_F(Mishap, ASummaryCannotNameFilesOutsideItsFolder) {
  folder.write("out/summary.json", "{\"status\":\"ok\",\"files\":[\"../room.pgm\",\"../kept\"]}\n");
  last_write_time(folder.write("kept", "mine"), last_write_time(folder / "out/summary.json"));
  ASSERT_EQ(run(std::string("plan ") + kTrip).exit_code, 0);
  EXPECT_EQ(content_of(folder / "kept"), "mine");
}

}  // namespace
}  // namespace wayfield

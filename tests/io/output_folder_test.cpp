#include "wayfield/io/output_folder.hpp"

#include <atomic>
#include <csignal>
#include <thread>

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

class Output : public FileTest {
 protected:
  OutputFolder open(const char* name = "out") { return OutputFolder(folder / name); }
  void write_earlier_run() {
    folder.write("out/route", "old route");
    folder.write("out/summary", "old summary");
  }
};

TEST_F(Output, ARunThatIsInterruptedAsItWaitsLeavesTheOwnersFilesAlone) {
  OutputFolder owner = open();
  owner.append("route", "new route");
  // As Python sets its handlers: a system call is not restarted.
  struct sigaction handler {};
  handler.sa_handler = [](int) {};
  struct sigaction before {};
  sigaction(SIGUSR1, &handler, &before);
  std::atomic<bool> done = false;
  std::string message;
  std::thread waiter([&] {
    message = refusal([&] { open(); });
    done = true;
  });
  for (; !done; std::this_thread::sleep_for(std::chrono::milliseconds(1)))
    pthread_kill(waiter.native_handle(), SIGUSR1);
  waiter.join();
  sigaction(SIGUSR1, &before, nullptr);
  EXPECT_THAT(message, testing::HasSubstr("interrupted"));
  owner.commit();
  EXPECT_TRUE(std::filesystem::exists(folder / "out/route"));
}

TEST_F(Output, FilesAppearOnlyOnCommit) {
  {
    OutputFolder output = open("a/b");
    output.append("route", "one ");
    output.append("route", "two");
    EXPECT_FALSE(exists(folder / "a/b/route"));
    output.commit();
  }
  EXPECT_THAT(names_in(folder / "a/b"), ElementsAre("route"));
  EXPECT_EQ(content_of(folder / "a/b/route"), "one two");
}

TEST_F(Output, ARunThatStopsLeavesTheEarlierOne) {
  write_earlier_run();
  open().append("route", "new route");
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("route", "summary"));
  EXPECT_EQ(content_of(folder / "out/route"), "old route");
}

TEST_F(Output, ARunThatStopsLeavesNoNewFolder) {
  open().append("route", "new route");
  EXPECT_FALSE(exists(folder / "out"));
}

TEST_F(Output, RemovesStaleFilesOfItsOwnOnly) {
  write_earlier_run();
  folder.write("out/notes", "mine");
  folder.write("out/.wayfield-unfinished/new/route", "from a run that was killed");
  {
    OutputFolder output = open();
    output.append("summary", "no route");
    output.commit({"route"});
  }
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("notes", "summary"));
  EXPECT_EQ(content_of(folder / "out/summary"), "no route");
}

TEST_F(Output, CompletesTheSetThatAKillLeftInPart) {
  folder.write("out/route", "old route");
  folder.write("out/.wayfield-unfinished/leaving/summary", "old summary");
  folder.write("out/.wayfield-unfinished/new/summary", "new summary");
  open();
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("route", "summary"));
  EXPECT_EQ(content_of(folder / "out/summary"), "old summary");

  folder.write("late/route", "new route");
  folder.write("late/.wayfield-unfinished/left/summary", "old summary");
  folder.write("late/.wayfield-unfinished/new/summary", "new summary");
  open("late");
  EXPECT_THAT(names_in(folder / "late"), ElementsAre("route", "summary"));
  EXPECT_EQ(content_of(folder / "late/summary"), "new summary");
}

TEST_F(Output, BringsTheEarlierSetBackIfAFileCannotTakeItsPlace) {
  write_earlier_run();
  {
    OutputFolder output = open();
    for (const char* name : {"route", "summary"}) output.append(name, "new");
    remove(folder / "out/.wayfield-unfinished/new/summary");
    EXPECT_THAT(refusal([&] { output.commit(); }), StartsWith("out/summary: the output cannot be written"));
  }
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("route", "summary"));
  EXPECT_EQ(content_of(folder / "out/route"), "old route");
}

TEST_F(Output, TakesMoreFilesThanAProcessCanOpen) {
  OutputFolder output = open();
  const std::size_t open_before = names_in("/proc/self/fd").size();
  for (int i = 0; i < 20; ++i) output.append(std::to_string(i % 10), "ab");
  EXPECT_EQ(names_in("/proc/self/fd").size(), open_before + 1);
  output.commit();
  EXPECT_EQ(content_of(folder / "out/3"), "abab");
}

TEST_F(Output, RefusesBeforeItChangesAnything) {
  write_earlier_run();
  EXPECT_EQ(refusal([&] { open("out/route"); }),
            "out/route: this is a file, but the output must go to a folder");
  EXPECT_THAT(refusal([&] { open("out/route/below"); }),
              StartsWith("out/route/below: the output cannot be written: "));
  folder.write("other/summary/file", "");
  EXPECT_EQ(refusal([&] { open("other").append("summary", ""); }),
            "other/summary: this is a folder, but the output needs its name for a file");
}

}  // namespace
}  // namespace wayfield

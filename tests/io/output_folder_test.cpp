#include "wayfield/io/output_folder.hpp"

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

class Output : public FileTest {
 protected:
  OutputFolder open(const char* name = "out") { return {folder / name, {"route", "summary"}}; }
  void write_earlier_run() {
    folder.write("out/route", "old route");
    folder.write("out/summary", "old summary");
  }
};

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

TEST_F(Output, RemovesStaleFilesOfItsOwnOnly) {
  write_earlier_run();
  folder.write("out/notes", "mine");
  folder.write("out/.wayfield-unfinished/route", "from a run that was killed");
  {
    OutputFolder output = open();
    output.append("summary", "no route");
    output.commit();
  }
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("notes", "summary"));
  EXPECT_EQ(content_of(folder / "out/summary"), "no route");
}

TEST_F(Output, RefusesBeforeItChangesAnything) {
  write_earlier_run();
  EXPECT_EQ(refusal([&] { open("out/route"); }),
            "out/route: this is a file, but the output must go to a folder");
  EXPECT_THAT(refusal([&] { open("out/route/below"); }),
              StartsWith("out/route/below: the output cannot be written: "));
  EXPECT_EQ(refusal([&] { open().protect(folder / "out/./route"); }),
            "out/./route: the output would replace this input; choose another output folder");
  folder.write("other/summary/file", "");
  EXPECT_EQ(refusal([&] { open("other"); }),
            "other/summary: this is a folder, but the output needs its name for a file");
}

}  // namespace
}  // namespace wayfield

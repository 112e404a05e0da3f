#include "wayfield/io/map_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <map>

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class RosMap : public FileTest {
 protected:
  using Changes = std::map<std::string, std::string>;

  /// A change to "-" leaves the key out.
  OccupancyGrid load(Changes changes, const std::vector<int>& greys = {0}) {
    std::string image = fmt::format("P2 {} 1 255", greys.size());
    for (const int grey : greys) image += fmt::format(" {}", grey);
    folder.write("map.pgm", image);
    std::string yaml;
    for (auto [key, value] : std::vector<std::pair<std::string, std::string>>{{"image", "map.pgm"},
                                                                              {"resolution", "0.5"},
                                                                              {"origin", "[1, 2, 0]"},
                                                                              {"occupied_thresh", "0.6"},
                                                                              {"free_thresh", "0.2"},
                                                                              {"negate", "0"},
                                                                              {"mode", "-"}}) {
      if (changes.contains(key)) value = changes[key];
      if (value != "-") yaml += fmt::format("{}: {}\n", key, value);
    }
    return load_map(folder.write("map.yaml", yaml));
  }
  std::string cells(const Changes& changes, const std::vector<int>& greys) {
    return drawing_of(load(changes, greys)).front();
  }
  std::string refused(const Changes& changes) {
    return refusal([&] { load(changes); });
  }
  std::string refused_file(const std::filesystem::path& path) {
    return refusal([&] { load_map(path); });
  }
};

TEST_F(RosMap, ThresholdsIncludeTheirOwnValue) {
  EXPECT_EQ(cells({}, {0, 102, 103, 203, 204, 255}), "##??..");
}

TEST_F(RosMap, NegateIsAnIntegerOrABoolean) {
  for (const char* yes : {"1", "true", "True", "yes"})
    EXPECT_EQ(cells({{"negate", yes}}, {51, 52, 153}), ".?#");
  EXPECT_EQ(cells({{"negate", "false"}}, {0, 255}), "#.");
}

TEST_F(RosMap, TheSaversGreyIsUnknownOnlyInTrinaryMode) {
  EXPECT_EQ(cells({{"free_thresh", "0.25"}}, {204, 205, 206}), ".?.");
  EXPECT_EQ(cells({{"free_thresh", "0.25"}, {"mode", "Scale"}}, {0, 150, 205}), "#?.");
  EXPECT_EQ(cells({{"negate", "1"}}, {205}), "#");
}

TEST_F(RosMap, RawModeReadsPercentages) {
  EXPECT_EQ(cells({{"mode", "RAW"}, {"negate", "1"}}, {0, 20, 21, 59, 60, 100, 101, 255}), "..??##??");
}

TEST_F(RosMap, HonoursTheOriginsYaw) {
  const Vec2 corner = load({{"origin", "[1, 2, 1.5707963267948966]"}}).frame().map_from_grid({4, 2});
  EXPECT_NEAR(corner.x, 0, 1e-12);
  EXPECT_NEAR(corner.y, 4, 1e-12);
}

TEST_F(RosMap, ReadsAFileAsWindowsSavesIt) {
  folder.write("site/images/floor 1.pgm", "P2 1 2 255 0 255");
  const OccupancyGrid map = load_map(folder.write(
      "site/FLOOR.YML",
      "\xEF\xBB\xBF# Floor 1\r\n\r\nNegate: 0\r\nsaved_by: {tool: x}\r\norigin:\r\n- 1\r\n- +2\r\n- 0\r\n"
      "free_thresh: .2\r\noccupied_thresh: '0.6'\r\nresolution: 5e-2\r\nimage: \"images/floor 1.pgm\""));
  EXPECT_EQ(drawing_of(map), (Drawing{"#", "."}));
  EXPECT_EQ(map.frame().resolution(), 0.05);
  EXPECT_EQ(map.frame().origin().position, (Vec2{1, 2}));
}

TEST_F(RosMap, OpensAsRos1SavedIt) {
  const Pose2 origin = load({{"origin", "[1.000000, 2.000000, -nan]"}}).frame().origin();
  EXPECT_EQ(origin.position, (Vec2{1, 2}));
  EXPECT_EQ(origin.heading, 0);
  for (const char* moved : {"/home/robot/maps/map.pgm", "maps/map.pgm", R"(C:\maps\map.pgm)"})
    EXPECT_EQ(cells({{"image", moved}}, {0, 255}), "#.");
}

TEST_F(RosMap, AMaskWhoseImageIsMissingDoesNotTakeTheSitesInstead) {
  load({});
  const auto mask = folder.write("keep.yaml",
                                 "{image: zones/map.pgm, resolution: 0.5, origin: [1, 2, 0], "
                                 "occupied_thresh: 0.6, free_thresh: 0.2, negate: 0}");
  EXPECT_THAT(refused_file(mask), HasSubstr("zones/map.pgm"));
}

TEST_F(RosMap, NamesTheLineAndTheRule) {
  EXPECT_EQ(refused({{"image", "gone.pgm"}}), "map.yaml, line 1: image gone.pgm: there is no such file");
  EXPECT_EQ(refused({{"image", ""}}), "map.yaml, line 1: image is empty, but must be text");
  EXPECT_EQ(refused({{"resolution", "-"}}), "map.yaml: the key 'resolution' is missing");
  EXPECT_EQ(refused({{"resolution", "0"}}), "map.yaml, line 2: resolution is 0, but must be above 0");
  EXPECT_EQ(refused({{"resolution", "0,05"}}),
            "map.yaml, line 2: resolution is '0,05', but must be a finite number with a decimal point");
  EXPECT_EQ(refused({{"origin", "[1, -nan, 0]"}}),
            "map.yaml, line 3: origin[1] is '-nan', but must be a finite number");
  EXPECT_EQ(refused({{"origin", "[1, 2]"}}),
            "map.yaml, line 3: origin is a list of 2, but must be [x, y, yaw]");
  EXPECT_EQ(refused({{"occupied_thresh", "65"}}),
            "map.yaml, line 4: occupied_thresh is 65, but must be from 0 to 1");
  EXPECT_EQ(refused({{"free_thresh", "0.7"}}),
            "map.yaml: free_thresh is 0.7, but must be at most occupied_thresh, 0.6");
  EXPECT_EQ(refused({{"negate", "maybe"}}),
            "map.yaml, line 6: negate is 'maybe', but must be 0, 1, true or false");
  EXPECT_EQ(refused({{"mode", "binary"}}),
            "map.yaml, line 7: mode is 'binary', but must be trinary, scale or raw");
  EXPECT_THAT(refused({{"negate", "0: 1"}}), StartsWith("map.yaml, line 6: this is not valid YAML"));
}

TEST_F(RosMap, RefusesWhatIsNoMapFile) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_EQ(refused_file(folder / "pipe"), "pipe: this is a device or a pipe, but must be a regular file");
  EXPECT_THAT(refused({{"image", "pipe"}}), HasSubstr("image pipe: this is a device or a pipe"));
  EXPECT_THAT(refused_file(folder.path()), HasSubstr("this is a folder, but must be a file"));
  EXPECT_EQ(refused_file(folder.write("a.yaml", "")), "a.yaml: the file is empty");
  EXPECT_EQ(refused_file(folder / "map.pgm"),
            "map.pgm: an image has no resolution or origin; give the map's YAML file instead");
  EXPECT_EQ(refused_file(folder.write("a.yaml", "notes")),
            "a.yaml: the content is 'notes', but must be of the form 'key: value'");
  EXPECT_EQ(refused_file(folder.write("a.yaml", std::string(1'000'001, ' '))),
            "a.yaml: the file has 1000001 bytes, but may have at most 1 MB");
  EXPECT_THAT(refused_file(folder.write("a.yaml", std::string(5000, '['))), HasSubstr("nested less than"));
}

class MovingAiMap : public FileTest {
 protected:
  OccupancyGrid load(std::string_view text) { return load_map(folder.write("a.map", text)); }
  std::string refused(std::string_view text) {
    return refusal([&] { load(text); });
  }
};

TEST_F(MovingAiMap, PutsTheFirstRowAtTheBottom) {
  for (const char* text : {"type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
                           "Type octile\r\nWidth 4\r\nHeight  2\r\n\r\nMAP\r\n.GS@ \r\nOTW."}) {
    const OccupancyGrid map = load(text);
    EXPECT_EQ(drawing_of(map), (Drawing{"###.", "...#"}));
    EXPECT_EQ(map.frame().map_from_grid({1, 2}), (Vec2{1, 2}));
  }
}

TEST_F(MovingAiMap, NamesTheLineAndTheRule) {
  const std::string header = "type octile\nheight 2\nwidth 2\nmap\n";
  EXPECT_EQ(refused(header + "..\n"), "a.map, line 5: the file is cut short: it has 1 of 2 rows");
  EXPECT_EQ(refused(header + "..\n."), "a.map, line 6: the row has 1 cells, but the width is 2");
  EXPECT_EQ(refused(header + "..\n..\n..\n"), "a.map, line 7: there are more rows than the height, 2");
  EXPECT_EQ(refused("height two\n"), "a.map, line 1: height is 'two', but must be a whole number");
  EXPECT_EQ(refused("height 2\n"), "a.map, line 1: the file is cut short: it ends before the line 'map'");
  EXPECT_THAT(refused("height 90000\nwidth 1\nmap\n"),
              StartsWith("a.map, line 3: the map is 1 x 90000 cells"));
}

}  // namespace
}  // namespace wayfield

#include <png.h>

#include "io/file_test.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/ros_map_writer.hpp"
#include "wayfield/io/trajectory_file.hpp"

namespace wayfield {
namespace {

using testing::ElementsAre;

OccupancyGrid every_kind_of_cell(const GridFrame& frame = GridFrame()) {
  OccupancyGrid map(3, 2, frame);
  map[{0, 0}] = Occupancy::kOccupied;
  map[{1, 1}] = Occupancy::kUnknown;
  map[{2, 1}] = Occupancy::kKeepOut;
  return map;
}

using SavedMap = FileTest;

TEST_F(SavedMap, LoadsBackExactlyUnderAnyName) {
  const GridFrame frame(0.1 / 3, {{-4'512'345.678912345, 1e-7}, 0.3});
  const std::filesystem::path path = folder / "new/#1: [xəritə].yaml";
  save_map(every_kind_of_cell(frame), path);
  EXPECT_THAT(names_in(folder / "new"), ElementsAre("#1: [xəritə].png", "#1: [xəritə].yaml"));
  EXPECT_THAT(files_of_map(path), ElementsAre(path, folder / "new/#1: [xəritə].png"));

  const OccupancyGrid map = load_map(path);
  EXPECT_THAT(drawing_of(map), ElementsAre(".?#", "#.."));
  EXPECT_EQ(map.frame().resolution(), frame.resolution());
  EXPECT_EQ(map.frame().origin().position, frame.origin().position);
  EXPECT_EQ(map.frame().origin().heading, frame.origin().heading);
}

TEST_F(SavedMap, KeepsTheUnknownGreyBetweenItsThresholds) {
  EXPECT_EQ(ros_map_yaml(GridFrame(0.05, {{-12, 1e-7}}), "map.png"),
            "image: map.png\nmode: trinary\nresolution: 0.05\norigin: [-12.0, 1.0e-07, 0.0]\nnegate: 0\n"
            "occupied_thresh: 0.65\nfree_thresh: 0.196\n");

  const std::string png = ros_map_png(every_kind_of_cell());
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  ASSERT_TRUE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  ASSERT_EQ(image.format, PNG_FORMAT_GRAY);
  std::vector<std::uint8_t> greys(image.width * image.height);
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, greys.data(), 0, nullptr));
  EXPECT_THAT(greys, ElementsAre(254, 205, 0, 0, 254, 254));
}

TEST_F(SavedMap, RefusesANameThatWouldNotLoad) {
  EXPECT_EQ(refusal([&] { save_map(every_kind_of_cell(), folder / "map.png"); }),
            "map.png: the name of a map's file must end in .yaml");
}

TEST(TrajectoryFile, KeepsEachStampAndTheOrder) {
  const std::vector<TracePoint> trajectory{{976052857.33753, {{1.5, -2}, kPi / 2}},
                                           {976052856.5, {{4'512'345.678912, 0}, 5 * kPi / 3}},
                                           {1673400472.1380167, {}}};
  EXPECT_EQ(trajectory_tum(trajectory),
            "976052857.33753 1.500000 -2.000000 0 0 0 0.707106781 0.707106781\n"
            "976052856.5 4512345.678912 0.000000 0 0 0 -0.500000000 0.866025404\n"
            "1673400472.1380167 0.000000 0.000000 0 0 0 0.000000000 1.000000000\n");
}

}  // namespace
}  // namespace wayfield

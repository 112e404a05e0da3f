#include "wayfield/io/gis/camera_file.hpp"

#include <gmock/gmock.h>

#include "support/refusal.hpp"
#include "support/temp_folder.hpp"

namespace wayfield {
namespace {

using testing::HasSubstr;

TEST(CameraFile, ReadsMillimetres) {
  const TempFolder folder;
  const Camera camera = load_camera(
      folder.write("mine.yaml",
                   "sensor_width_mm: 23.5\nsensor_height_mm: 15.6\n"
                   "focal_length_mm: 16\nimage_width: 6000\nimage_height: 4000\nmin_interval: 1.2"));
  EXPECT_EQ(camera.name, "mine");
  EXPECT_DOUBLE_EQ(camera.width_at(160), 235);
  EXPECT_DOUBLE_EQ(camera.length_at(240), 235);
  EXPECT_EQ(camera.min_interval, 1.2);
  EXPECT_THAT(refusal_of([&] { load_camera(folder.write("mine.yaml", "sensor_width_mm: 23.5")); }),
              HasSubstr("the key 'focal_length_mm' is missing"));
}

TEST(CameraFile, KnowsTheBuiltInNames) {
  for (const std::string& name : built_in_camera_names()) EXPECT_EQ(load_camera(name).name, name);
  EXPECT_THAT(refusal_of([] { load_camera("pinhole"); }), HasSubstr(built_in_camera_names()[0]));
}

}  // namespace
}  // namespace wayfield

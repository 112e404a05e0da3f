#include "wayfield/io/map_file.hpp"

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/moving_ai.hpp"
#include "wayfield/io/ros_map.hpp"

namespace wayfield {
namespace {

bool is_moving_ai(const std::filesystem::path& path) { return extension_of(path) == ".map"; }

}  // namespace

OccupancyGrid load_map(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  for (const char* image : {".png", ".pgm", ".ppm", ".pbm", ".pnm", ".bmp", ".jpg", ".jpeg"}) {
    if (extension == image) {
      throw FileError({path}, "an image has no resolution or origin; give the map's YAML file instead");
    }
  }
  return is_moving_ai(path) ? load_moving_ai_map(path) : load_ros_map(path);
}

std::vector<std::filesystem::path> files_of_map(const std::filesystem::path& path) {
  if (is_moving_ai(path)) return {path};
  return {path, ros_map_image(path)};
}

}  // namespace wayfield

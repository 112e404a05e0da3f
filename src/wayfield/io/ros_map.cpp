#include "wayfield/io/ros_map.hpp"

#include <fmt/core.h>

#include "wayfield/io/map_image.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/io/yaml_file.hpp"

namespace wayfield {
namespace {

enum class Mode { kTrinary, kScale, kRaw };

struct Description {
  std::filesystem::path image;
  int image_line = 0;
  GridFrame frame;
  double occupied_thresh = 0;
  double free_thresh = 0;
  bool negate = false;
  Mode mode = Mode::kTrinary;
};

void require_share(std::string_view name, double value) {
  if (value < 0 || value > 1) throw InputError(fmt::format("{} is {}, but must be from 0 to 1", name, value));
}

Mode mode_of(const YamlValue& value) {
  const std::string name = lower_case(value.text());
  if (name == "trinary") return Mode::kTrinary;
  if (name == "scale") return Mode::kScale;
  if (name == "raw") return Mode::kRaw;
  value.refuse("trinary, scale or raw");
}

/// ROS 1's saver writes the image's path as it was typed, so it is wrong once the map is moved, or if it was
/// saved to another folder. The two files still lie together, and have one stem; another image there could be
/// the site's map in place of its mask.
std::filesystem::path image_of(const YamlValue& value) {
  const std::filesystem::path folder = value.place().file.parent_path();
  const std::string name = value.text();
  const std::filesystem::path beside = folder / name.substr(name.find_last_of("/\\") + 1);
  std::error_code ignored;
  const bool has_moved = !exists(folder / name, ignored) && beside.stem() == value.place().file.stem();
  return has_moved && is_regular_file(beside, ignored) ? beside : folder / name;
}

Pose2 origin_of(const YamlValue& value) {
  // That saver writes this yaw for a map whose orientation was never set.
  const std::vector<YamlValue> pose = value.items();
  if (pose.size() == 3 && pose[2].is_text() && (pose[2].text() == "-nan" || pose[2].text() == "nan"))
    return {{pose[0].number(), pose[1].number()}, 0};
  const std::vector<double> numbers = value.numbers({"x", "y", "yaw"});
  return {{numbers[0], numbers[1]}, numbers[2]};
}

Description read_description(const std::filesystem::path& path) {
  Description map;
  const auto image = [&](const YamlValue& value) {
    map.image = image_of(value);
    map.image_line = value.place().line;
  };
  const auto resolution = [&](const YamlValue& value) { map.frame = GridFrame(value.number()); };
  const auto origin = [&](const YamlValue& value) {
    map.frame = GridFrame(map.frame.resolution(), origin_of(value));
  };
  YamlValue::load(path).read_fields(
      {{"image", image, Presence::kRequired},
       {"resolution", resolution, Presence::kRequired},
       {"origin", origin, Presence::kRequired},
       {"occupied_thresh", number_into(map.occupied_thresh, require_share), Presence::kRequired},
       {"free_thresh", number_into(map.free_thresh, require_share), Presence::kRequired},
       {"negate", [&](const YamlValue& value) { map.negate = value.flag(); }, Presence::kRequired},
       {"mode", [&](const YamlValue& value) { map.mode = mode_of(value); }}},
      OtherKeys::kIgnore);
  if (map.free_thresh > map.occupied_thresh) {
    throw FileError({path}, fmt::format("free_thresh is {}, but must be at most occupied_thresh, {}",
                                        map.free_thresh, map.occupied_thresh));
  }
  return map;
}

Occupancy occupancy_of(int grey, const Description& map) {
  if (map.mode == Mode::kRaw && grey > 100) return Occupancy::kUnknown;
  const double chance = map.mode == Mode::kRaw ? grey / 100.0 : (map.negate ? grey : 255 - grey) / 255.0;
  if (chance >= map.occupied_thresh) return Occupancy::kOccupied;
  if (map.mode == Mode::kTrinary && grey == kSavedUnknown) return Occupancy::kUnknown;
  return chance <= map.free_thresh ? Occupancy::kFree : Occupancy::kUnknown;
}

}  // namespace

OccupancyGrid load_ros_map(const std::filesystem::path& path) {
  const Description map = read_description(path);
  Legend greys;
  for (int grey = 0; grey < std::ssize(greys); ++grey) greys[grey] = occupancy_of(grey, map);
  try {
    return load_map_image(map.image, map.frame, greys);
  } catch (const FileError& error) {
    throw FileError({path, map.image_line}, fmt::format("image {}", error.what()));
  }
}

std::filesystem::path ros_map_image(const std::filesystem::path& path) {
  return read_description(path).image;
}

}  // namespace wayfield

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

Description read_description(const std::filesystem::path& path) {
  Description map;
  const auto image = [&](const YamlValue& value) {
    map.image = path.parent_path() / value.text();
    map.image_line = value.place().line;
  };
  const auto resolution = [&](const YamlValue& value) { map.frame = GridFrame(value.number()); };
  const auto origin = [&](const YamlValue& value) {
    const std::vector<double> pose = value.numbers({"x", "y", "yaw"});
    map.frame = GridFrame(map.frame.resolution(), {{pose[0], pose[1]}, pose[2]});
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

#include "wayfield/io/ros_map_writer.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include "wayfield/io/file_error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/output_folder.hpp"
#include "wayfield/io/png_writer.hpp"
#include "wayfield/io/ros_map.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

/// Unlike a table, this vectorises.
std::uint8_t grey_of(Occupancy cell) {
  constexpr std::uint8_t kSavedFree = 254;
  const std::uint8_t unless_free = cell == Occupancy::kUnknown ? kSavedUnknown : 0;
  return cell == Occupancy::kFree ? kSavedFree : unless_free;
}

/// Exact, and with a decimal point: YAML 1.1 readers such as Python's take 1e-05 for a string.
std::string yaml_number(double number) {
  std::string text;
  append_number(text, number);
  if (text.find('.') == std::string::npos) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

}  // namespace

void save_map(const OccupancyGrid& map, const std::filesystem::path& yaml_path) {
  const std::string extension = extension_of(yaml_path);
  if (extension != ".yaml" && extension != ".yml") {
    throw FileError({yaml_path}, "the name of a map's file must end in .yaml");
  }
  const std::string yaml_name = yaml_path.filename();
  const std::string image_name = yaml_path.filename().replace_extension(".png");
  OutputFolder folder(yaml_path.has_parent_path() ? yaml_path.parent_path() : ".");
  folder.append(image_name, ros_map_png(map));
  folder.append(yaml_name, ros_map_yaml(map.frame(), image_name));
  folder.commit();
}

std::string ros_map_yaml(const GridFrame& frame, std::string_view image_name) {
  YAML::Emitter image;
  image << std::string(image_name);
  const auto& [position, yaw] = frame.origin();
  // The unknown grey stands for a chance of 0.19608, so any higher free_thresh would make it free in Nav2.
  return fmt::format(
      "image: {}\nmode: trinary\nresolution: {}\norigin: [{}, {}, {}]\nnegate: 0\n"
      "occupied_thresh: 0.65\nfree_thresh: 0.196\n",
      image.c_str(), yaml_number(frame.resolution()), yaml_number(position.x), yaml_number(position.y),
      yaml_number(yaw));
}

std::string ros_map_png(const OccupancyGrid& map) {
  // A palette would be smaller still, but many programs take its indices for the greys.
  std::vector<std::uint8_t> greys(map.width());
  return grey_png(map.width(), map.height(), [&](int y) {
    std::ranges::transform(map.row(map.height() - 1 - y), greys.begin(),
                           [](Occupancy cell) { return grey_of(cell); });
    return std::span<const std::uint8_t>(greys);
  });
}

}  // namespace wayfield

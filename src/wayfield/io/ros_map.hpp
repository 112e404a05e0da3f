#pragma once

#include <filesystem>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// Savers write unexplored cells in this grey, and often a free_thresh by which Nav2 reads them as free.
inline constexpr std::uint8_t kSavedUnknown = 205;

/// Reads the YAML file of ROS's map_server, and the image that it names. docs/formats.md has the rules.
OccupancyGrid load_ros_map(const std::filesystem::path& path);

/// The image that the YAML file names.
std::filesystem::path ros_map_image(const std::filesystem::path& path);

}  // namespace wayfield

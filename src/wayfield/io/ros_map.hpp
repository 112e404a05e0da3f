#pragma once

#include <filesystem>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// Reads the YAML file of ROS's map_server, and the image that it names. docs/formats.md has the rules.
OccupancyGrid load_ros_map(const std::filesystem::path& path);

}  // namespace wayfield

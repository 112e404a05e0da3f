#pragma once

#include <filesystem>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// Reads a Moving AI map if the name ends in .map, and otherwise a ROS map's YAML file and its image.
/// Throws an InputError that names the file, the place and the rule.
OccupancyGrid load_map(const std::filesystem::path& path);

/// Every file that load_map reads for a map that it accepts.
std::vector<std::filesystem::path> files_of_map(const std::filesystem::path& path);

}  // namespace wayfield

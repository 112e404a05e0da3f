#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// Writes a YAML file, and beside it a PNG image of the same stem, that load_map and Nav2's map server read
/// back cell for cell. Keep-out cells become occupied. Each file appears whole. Throws FileError.
/// It waits for any OutputFolder that is open on the same folder; write to that with the two below.
void save_map(const OccupancyGrid& map, const std::filesystem::path& yaml_path);

/// The bytes of those two files.
std::string ros_map_yaml(const GridFrame& frame, std::string_view image_name);
std::string ros_map_png(const OccupancyGrid& map);

}  // namespace wayfield

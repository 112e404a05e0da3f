#pragma once

#include "cli/run_output.hpp"
#include "wayfield/io/ros_map_writer.hpp"

namespace wayfield::cli {

inline void write_map(RunOutput& output, const OccupancyGrid& map, const char* yaml_name,
                      const char* image_name) {
  output.write(image_name, ros_map_png(map));
  output.write(yaml_name, ros_map_yaml(map.frame(), image_name));
}

}  // namespace wayfield::cli

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wayfield {

/// It looks straight down, with the picture's width across the track.
struct Camera {
  std::string name{};
  double sensor_width = 0;  ///< m
  double focal_length = 0;  ///< m
  int image_width = 0;      ///< pixels, which are square
  int image_height = 0;
  double min_interval = 0;  ///< s from one picture to the next

  /// m on the ground, from `height` above it.
  [[nodiscard]] double resolution_at(double height) const {
    return height * sensor_width / (focal_length * image_width);
  }
  [[nodiscard]] double width_at(double height) const { return resolution_at(height) * image_width; }
  [[nodiscard]] double length_at(double height) const { return resolution_at(height) * image_height; }
  [[nodiscard]] double height_for(double resolution) const { return resolution / resolution_at(1); }

  /// Throws an InputError that names the first bad field.
  void validate() const;
};

std::vector<std::string> built_in_camera_names();

/// Throws an InputError that lists the names if `name` is none of them.
Camera built_in_camera(std::string_view name);

}  // namespace wayfield

#pragma once

#include <vector>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// One sweep of a planar lidar at the vehicle's turning point.
struct Scan {
  double time = 0;         ///< s
  double first_angle = 0;  ///< rad, anticlockwise from straight ahead
  double angle_step = 0;   ///< rad
  /// m. As in ROS, infinity means nothing within range, and NaN means no measurement.
  std::vector<float> ranges{};

  [[nodiscard]] double angle_of(std::size_t beam) const {
    return first_angle + angle_step * static_cast<double>(beam);
  }
};

}  // namespace wayfield

#pragma once

#include "wayfield/io/recording/frame_tree.hpp"
#include "wayfield/io/recording/recording.hpp"

namespace wayfield {

struct LidarMount {
  Pose3 robot_from_lidar;
  /// m above the floor, or above the base if tf has no footprint frame. Empty if tf does not say.
  std::optional<double> height;

  [[nodiscard]] bool is_upside_down() const { return robot_from_lidar.z_axis.z < 0; }
  /// rad from level, whichever way up.
  [[nodiscard]] double tilt() const { return std::acos(std::min(1.0, std::abs(robot_from_lidar.z_axis.z))); }
};

/// The frame that sweeps and odometry are given in. `odometry_child` is empty if there is no odometry.
std::string robot_frame_of(const FrameTree& frames, const std::string& lidar,
                           const std::string& odometry_child);

/// From the options if they give one, or else from tf. Adds to `warnings` what is in doubt.
LidarMount mount_of(const FrameTree& frames, const std::string& robot, const std::string& lidar,
                    const RecordingOptions& options, std::vector<std::string>& warnings);

}  // namespace wayfield

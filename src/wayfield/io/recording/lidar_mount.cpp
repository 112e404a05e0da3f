#include "wayfield/io/recording/lidar_mount.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

Pose3 level_mount(const Pose2& pose, bool upside_down) {
  const Vec2 ahead = direction(pose.heading);
  const double sense = upside_down ? -1 : 1;
  return {{ahead.x, ahead.y, 0},
          {-sense * ahead.y, sense * ahead.x, 0},
          {0, 0, sense},
          {pose.position.x, pose.position.y, 0}};
}

std::optional<double> height_of(const FrameTree& frames, const std::string& robot, const std::string& lidar) {
  // A transform of all zeros is a placeholder, and no measurement.
  constexpr double kLeastHeight = 0.02;
  const auto chain = frames.chain(frames.relative_named(lidar, "base_footprint").value_or(robot), lidar);
  if (chain && chain->pose.origin.z >= kLeastHeight) return chain->pose.origin.z;
  return is_base_frame(lidar) ? std::optional(0.0) : std::nullopt;
}

}  // namespace

std::string robot_frame_of(const FrameTree& frames, const std::string& lidar,
                           const std::string& odometry_child) {
  const bool joined = !odometry_child.empty() && frames.chain(odometry_child, lidar);
  if (joined && is_base_frame(odometry_child)) return odometry_child;
  for (const std::string_view name : {"base_footprint", "base_link", "base"}) {
    if (const auto base = frames.relative_named(lidar, name)) return *base;
  }
  if (joined) return odometry_child;
  const std::string root = frames.root_of(lidar);
  return root == lidar ? "" : root;
}

LidarMount mount_of(const FrameTree& frames, const std::string& robot, const std::string& lidar,
                    const RecordingOptions& options, std::vector<std::string>& warnings) {
  constexpr double kLongestArm = 100;  // m
  const auto chain = robot.empty() ? std::nullopt : frames.chain(robot, lidar);
  const std::optional<double> height = height_of(frames, robot, lidar);
  if (options.robot_from_laser) return {level_mount(*options.robot_from_laser, options.upside_down), height};
  if (!chain) {
    warnings.push_back(
        fmt::format("No mount was found in tf for the frame {}, so the lidar is taken to be at the robot's "
                    "centre, facing forward. --mount X,Y,DEG sets it.",
                    in_quotes(lidar)));
    return {level_mount({}, options.upside_down), height};
  }
  if (const double arm = norm(chain->pose.origin); arm > kLongestArm) {
    throw InputError(
        fmt::format("tf puts {} {:.0f} m from {}, but a mount may be at most {} m; give --mount X,Y,DEG",
                    in_quotes(lidar), arm, in_quotes(robot), kLongestArm));
  }
  if (chain->moves) {
    warnings.push_back(fmt::format("The transform from {} to {} changes, and its first value is used.",
                                   in_quotes(robot), in_quotes(lidar)));
  }
  const LidarMount mount{chain->pose, height};
  if (options.upside_down && !mount.is_upside_down()) {
    warnings.emplace_back(
        "--upside-down is ignored, as tf gives the mount. Add --mount X,Y,DEG to override tf.");
  }
  return mount;
}

}  // namespace wayfield

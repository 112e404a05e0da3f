#pragma once

#include "ros2/status.hpp"
#include "ros2/topics.hpp"
#include "wayfield/core/motion.hpp"
#include "wayfield/io/recording/ros_messages.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

// Messages from their CDR bytes, which any views point into. Each function throws InputError on a bad one.
namespace wayfield::ros2 {

struct Odometry {
  StampedPose pose;
  Vec3 linear{};  ///< Both velocities are in the child's frame.
  Vec3 angular{};
};

struct Poses {
  std::string_view frame;
  std::vector<RosPose> poses;
};

struct Mask {
  std::string_view frame;
  OccupancyGrid zones;
};

struct StampedStatus {
  double stamp = 0;
  Status status;
};

/// `now` stands in for a stamp of zero.
MessageHeader header_from(WireReader& wire, double now);
Odometry odometry_from(std::string_view bytes, double now);
std::vector<StampedPose> transforms_from(std::string_view bytes);
/// Of a PoseStamped, PoseWithCovarianceStamped, PoseArray or Path.
Poses poses_from(std::string_view bytes, Type type);
Mask mask_from(std::string_view bytes);
double time_from(std::string_view bytes);
bool flag_from(std::string_view bytes);
Twist command_from(std::string_view bytes, Type type);
StampedStatus status_from(std::string_view bytes);

}  // namespace wayfield::ros2

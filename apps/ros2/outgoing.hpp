#pragma once

#include "ros2/link.hpp"
#include "ros2/status.hpp"
#include "wayfield/core/motion.hpp"
#include "wayfield/core/scan.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

// Each sends one message. The writer must be of a type that can hold it.
namespace wayfield::ros2 {

/// A pose with this heading is sent with a quaternion of zeros.
inline constexpr double kNoHeading = kInfinity;

struct Header {
  double stamp = 0;  ///< s
  std::string frame{};
};

/// As a Twist or a TwistStamped.
void send_command(const Writer& writer, const Header& header, Twist command);
/// As a PoseArray or a Path; or the first, as a PoseStamped or a PoseWithCovarianceStamped.
void send_poses(const Writer& writer, const Header& header, std::span<const Pose2> poses);
void send_transform(const Writer& writer, const Header& header, const std::string& child, const Pose2& pose,
                    double height = 0);
/// Keep-out cells go as occupied.
void send_map(const Writer& writer, const Header& header, const OccupancyGrid& map);
void send_status(const Writer& writer, double stamp, const Status& status);
void send_odometry(const Writer& writer, const Header& header, const std::string& child,
                   const Motion& motion);
void send_scan(const Writer& writer, const Header& header, const Scan& scan, const Lidar& lidar);
void send_time(const Writer& writer, double time);

}  // namespace wayfield::ros2

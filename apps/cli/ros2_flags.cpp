#include <fmt/format.h>

#include "cli/command_flags.hpp"
#include "cli/flag_values.hpp"

namespace wayfield::cli {

ExitCode ros2_command(Flags& flags, const Ros2Support& ros2) {
  Ros2Request request;
  flags.value("--vehicle", "NAME|FILE", request.vehicle, parse_name, lidar_vehicle_help()).required();
  flags.value("--map", "FILE", request.map, parse_name,
              "The map to localise in (default: build one, for -o)");
  flags.value("--start", "X,Y,DEG", request.start, parse_pose,
              "Where the vehicle is (default: wait for initialpose)");
  add_keep_out_flag(flags, request.keep_out);
  flags.value("--goal-tolerance", "M", request.goal_tolerance, parse_positive,
              fmt::format("How near it must come to each goal (default: {})", request.goal_tolerance));
  flags.toggle("--allow-unknown", request.allow_unknown, kAllowUnknownHelp);
  flags.toggle("--cloud", request.cloud, "Drive by a PointCloud2 on points, and not a LaserScan on scan");
  add_mount_flags(flags, request.lidar);
  flags.group("ROS 2");
  flags.toggle("--sim-time", request.sim_time, "Take the time from /clock");
  add_link_flags(flags, request.link);
  const std::optional<CommonOptions> common = flags.parse(false);
  if (!common) return ExitCode::kDone;
  if (request.lidar.upside_down && !request.lidar.robot_from_laser)
    throw InputError("--upside-down requires --mount; see 'wayfield ros2 --help'");
  return with_dds(ros2.drive)(request, *common);
}

}  // namespace wayfield::cli

#include "cli/command_flags.hpp"

#include <fmt/format.h>

#include "cli/flag_values.hpp"

namespace wayfield::cli {

void add_map_argument(Flags& flags, std::filesystem::path& map, const std::string& others) {
  flags.value("MAP", "FILE", map, parse_name, "A ROS map's YAML file, or a Moving AI .map" + others)
      .required();
}

void add_vehicle_flags(Flags& flags, std::optional<std::string>& vehicle, std::optional<double>& radius,
                       std::string_view purpose, std::string_view other_names) {
  flags.value("--vehicle", "NAME|FILE", vehicle, parse_name,
              fmt::format("A YAML file, or one of {}{}{}", fmt::join(built_in_vehicle_names(), ", "),
                          other_names, purpose));
  flags.value("--radius", "M", radius, parse_length, fmt::format("A round vehicle{}", purpose))
      .excludes("--vehicle");
}

std::string lidar_vehicle_help() {
  return fmt::format("A YAML file with a lidar, or one of {}", fmt::join(built_in_vehicle_names(), ", "));
}

void add_keep_out_flag(Flags& flags, std::vector<std::filesystem::path>& masks) {
  flags.values("--keep-out", "MASK", masks, parse_name,
               "A map whose occupied cells are forbidden; may be repeated");
}

void add_mount_flags(Flags& flags, RecordingOptions& options) {
  flags.value("--mount", "X,Y,DEG", options.robot_from_laser, parse_pose,
              "The lidar's pose on the robot (default: as the robot reports it)");
  flags.toggle("--upside-down", options.upside_down,
               "The lidar hangs upside down; for --mount, or where none is reported");
  flags.value("--height-band", "LOW,HIGH", options.band, parse_height_band,
              fmt::format("The part of a point cloud to use, in metres above the lidar (default: {},{})",
                          options.band.low, options.band.high));
}

void add_link_flags(Flags& flags, ros2::LinkOptions& link) {
  flags.value("--domain", "N", link.domain, parse_count, "The DDS domain (default: ROS_DOMAIN_ID, or 0)");
  flags.value("--namespace", "NAME", link.name_space, parse_name,
              "Goes before each topic but /tf, /tf_static and /clock");
  flags.values("--remap", "FROM:=TO", link.remaps, parse_name, "Renames a topic; may be repeated");
  flags.value("--map-frame", "NAME", link.map_frame, parse_name, "The map's frame (default: map)");
  flags.toggle("--stamped", link.stamped, "cmd_vel is a TwistStamped, and not a Twist");
  flags.toggle("--network", link.network, "Talk to other hosts too; any of them can then drive the vehicle");
}

}  // namespace wayfield::cli

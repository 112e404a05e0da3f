#pragma once

#include "cli/command_line.hpp"
#include "cli/flags.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::cli {

// Each adds its command's flags, reads them and runs it.

ExitCode plan_command(Flags& flags, const Ros2Support& ros2);
ExitCode simulate_command(Flags& flags, const Ros2Support& ros2);
ExitCode map_command(Flags& flags, const Ros2Support& ros2);
ExitCode localize_command(Flags& flags, const Ros2Support& ros2);
ExitCode survey_command(Flags& flags, const Ros2Support& ros2);
ExitCode calibrate_command(Flags& flags, const Ros2Support& ros2);
ExitCode ros2_command(Flags& flags, const Ros2Support& ros2);

// Flags that several have.

void add_map_argument(Flags& flags, std::filesystem::path& map, const std::string& others = "");
void add_vehicle_flags(Flags& flags, std::optional<std::string>& vehicle, std::optional<double>& radius,
                       std::string_view purpose, std::string_view other_names = "");
/// The help for a --vehicle that is to drive.
std::string lidar_vehicle_help();
void add_keep_out_flag(Flags& flags, std::vector<std::filesystem::path>& masks);
void add_mount_flags(Flags& flags, RecordingOptions& options);
void add_link_flags(Flags& flags, ros2::LinkOptions& link);

inline constexpr const char* kAllowUnknownHelp = "Cross unknown space, and leave the map";

/// Throws InputError if the program has no such function.
template <typename Function>
Function* with_dds(Function* function) {
  if (function == nullptr)
    throw InputError("ROS 2 needs the wayfield program, built with the CMake option WAYFIELD_ROS2");
  return function;
}

}  // namespace wayfield::cli

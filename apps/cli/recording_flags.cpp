#include <fmt/format.h>

#include "cli/command_flags.hpp"
#include "cli/flag_values.hpp"
#include "cli/localize_command.hpp"
#include "cli/map_command.hpp"

namespace wayfield::cli {
namespace {

void add_recording_flags(Flags& flags, RecordingRequest& request) {
  RecordingOptions& options = request.options;
  flags
      .value("LOG", "FILE", request.log, parse_name,
             "A ROS 1 bag, a ROS 2 bag's folder or file, or a CARMEN log")
      .required();
  flags.value("--scan-topic", "NAME", options.scan_topic, parse_name,
              "The lidar's topic, where there are several");
  flags.value("--odom-topic", "NAME", options.odometry_topic, parse_name,
              "The odometry's topic, where there are several");
  flags.toggle("--no-odom", options.ignore_odometry, "Use the scans alone").excludes("--odom-topic");
  add_mount_flags(flags, options);
  add_vehicle_flags(flags, request.vehicle, request.radius, "; returns from its hull are dropped");
}

}  // namespace

ExitCode map_command(Flags& flags, const Ros2Support& /*ros2*/) {
  MapRequest request;
  MappingOptions& options = request.options;
  flags.value("--particles", "N", options.particles, count_up_to(MappingOptions::kMaxParticles),
              "Use a particle filter, or one hypothesis for 1 (default: a pose graph)");
  flags.value("--resolution", "M", options.resolution, parse_finite,
              fmt::format("The side of the map's cells (default: {})", options.resolution));
  add_recording_flags(flags, request.recording);
  const std::optional<CommonOptions> common = flags.parse();
  return common ? run_map(request, *common) : ExitCode::kDone;
}

ExitCode localize_command(Flags& flags, const Ros2Support& /*ros2*/) {
  LocalizeRequest request;
  LocalizerOptions& options = request.options;
  add_map_argument(flags, request.map);
  flags.value("--start", "X,Y,DEG", options.start, parse_pose,
              "The robot at the first scan (default: search the whole map)");
  flags.value("--particles", "N", options.particles, count_up_to(LocalizerOptions::kMaxParticles),
              fmt::format("The most particles (default: {})", options.particles));
  flags.value("--beams", "N", options.beams, count_up_to(LocalizerOptions::kMaxBeams),
              fmt::format("The beams that weigh each particle (default: {})", options.beams));
  add_recording_flags(flags, request.recording);
  const std::optional<CommonOptions> common = flags.parse();
  return common ? run_localize(request, *common) : ExitCode::kDone;
}

}  // namespace wayfield::cli

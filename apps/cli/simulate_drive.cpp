#include "cli/map_output.hpp"
#include "cli/simulate_runs.hpp"
#include "cli/simulate_settings.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/report/drive_report.hpp"
#include "wayfield/simulation/simulate.hpp"

namespace wayfield::cli {
namespace {

constexpr const char* kDrivePictureFile = "drive.png";

RunFiles files_of_drive(const SimulateRequest& request, const ScenarioFile& file) {
  RunFiles files{{kTraceFile, kDrivePictureFile}, {request.scenario, request.trip.vehicle.value_or("")}};
  // A run with a map leaves an earlier run's built map alone, as that may be the one it was given.
  if (!file.map) files.names.insert(files.names.end(), {kBuiltImageFile, kBuiltMapFile});
  std::vector<std::filesystem::path> maps = file.keep_out;
  maps.insert(maps.end(), {file.map.value_or(""), file.world.value_or("")});
  for (const std::filesystem::path& map : maps) {
    // A Caller's scenario may have outlived its files.
    if (std::error_code gone; std::filesystem::exists(map, gone))
      std::ranges::copy(files_of_map(map), std::back_inserter(files.inputs));
  }
  return files;
}

/// By the Driver, or over ROS 2.
Run drive_once(const SimulateRequest& request, const Scenario& scenario, const RunOptions& options) {
  if (request.over_ros2 == nullptr) return simulate(scenario, options);
  show_stage("");
  ros2::RobotOptions robot = request.robot;
  robot.on_progress = print_error;
  return request.over_ros2(scenario, robot, options);
}

}  // namespace

ExitCode simulate_drive(const SimulateRequest& request, const CommonOptions& common, ScenarioFile loaded) {
  if (request.true_pose) loaded.scenario.faults.pose_noise = PoseNoise{0, 0};
  const auto file = std::make_shared<const ScenarioFile>(std::move(loaded));
  const Settings settings = simulate_settings(request, common, *file);
  RunOutput output(common, files_of_drive(request, *file));

  const auto results =
      results_of<Run>(request, common, [request, file](std::uint64_t seed, const Keep& keep) {
        return drive_once(request, file->scenario,
                          {.seed = seed,
                           .keep_trace = keep.files,
                           .keep_frames = keep.replay,
                           .keep_map = keep.files,
                           .on_progress = keep.on_progress});
      });

  Ending ending =
      ending_of(*results, settings, run_text(results->shown, file->scenario.mission.goals.size()));
  ending.write_files = [file, results, settings, title = request.scenario.string()](RunOutput& files) {
    const auto report_of = [&](const Run& run) {
      return DriveReport{.title = title,
                         .scenario = file->scenario,
                         .run = run,
                         .campaign = results->batch,
                         .settings = settings.facts()};
    };
    const Run& shown = results->shown;
    files.write(kTraceFile, trace_csv(shown.trace));
    if (shown.built_map && !file->map) write_map(files, *shown.built_map, kBuiltMapFile, kBuiltImageFile);
    files.write(kDrivePictureFile, drive_picture_png(report_of(shown)));
    files.write_report(
        [&] { return results->report([&](const Run& run) { return drive_report_html(report_of(run)); }); });
  };
  return output.finish(std::move(ending));
}

}  // namespace wayfield::cli

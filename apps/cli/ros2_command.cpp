// Only the program links this, and not the library of commands, which is thus free of DDS.
#include "cli/ros2_command.hpp"

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/map_output.hpp"
#include "cli/settings.hpp"
#include "ros2/node.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/vehicle_file.hpp"

namespace wayfield::cli {
namespace {

ros2::NavigatorOptions navigator_options(const Ros2Request& request) {
  ros2::NavigatorOptions options{.vehicle = load_vehicle(request.vehicle),
                                 .start = request.start,
                                 .goal_tolerance = request.goal_tolerance,
                                 .allow_unknown = request.allow_unknown,
                                 .map_frame = request.link.map_frame,
                                 .lidar = request.lidar};
  if (request.map) options.map = std::make_shared<OccupancyGrid>(load_map(*request.map));
  for (const std::filesystem::path& mask : request.keep_out) options.masks.push_back(load_map(mask));
  return options;
}

std::vector<std::filesystem::path> input_files(const Ros2Request& request) {
  std::vector<std::filesystem::path> maps = request.keep_out;
  if (request.map) maps.push_back(*request.map);
  std::vector<std::filesystem::path> files{request.vehicle};
  for (const std::filesystem::path& map : maps)
    std::ranges::copy(files_of_map(map), std::back_inserter(files));
  return files;
}

Json settings_json(const Ros2Request& request, const CommonOptions& common, const GroundVehicle& vehicle) {
  Settings settings;
  settings.add("map", request.map ? Json(request.map->string()) : Json());
  settings.add("keep_out", paths_json(request.keep_out));
  settings.add("start", request.start ? pose_json(*request.start) : Json());
  settings.add("goal_tolerance_m", request.goal_tolerance);
  settings.add("allow_unknown", request.allow_unknown);
  add_vehicle(settings, vehicle);
  settings.add("cloud", request.cloud);
  settings.add("mount", request.lidar.robot_from_laser ? pose_json(*request.lidar.robot_from_laser) : Json());
  settings.add("upside_down", request.lidar.upside_down);
  settings.add("height_band_m", Json::list({request.lidar.band.low, request.lidar.band.high}));
  settings.add("sim_time", request.sim_time);
  const ros2::LinkOptions& link = request.link;
  settings.add("domain", link.domain_id());
  settings.add_text("namespace", link.name_space);
  settings.add("remap", list_json(link.remaps, [](const std::string& remap) { return Json(remap); }));
  settings.add_text("map_frame", link.map_frame);
  settings.add("stamped", link.stamped);
  settings.add("network", link.network);
  add_common(settings, common);
  return settings.json();
}

}  // namespace

ExitCode run_ros2(const Ros2Request& request, const CommonOptions& common) {
  if (!request.map && !common.output)
    throw InputError("give --map FILE to localise in, or -o DIR to save the map that it builds");
  request.link.validate();
  const ros2::NavigatorOptions options = navigator_options(request);
  const Json settings = settings_json(request, common, options.vehicle);
  ros2::Navigator navigator(options);
  CommonOptions without_page = common;
  without_page.no_report = true;
  RunFiles files{{}, input_files(request)};
  if (!request.map) files.names = {kMapImageFile, kMapFile};
  RunOutput output(without_page, files);

  show_stage("");
  print_error(fmt::format("ROS 2 domain {}, {}; Ctrl-C stops the vehicle and ends", request.link.domain_id(),
                          request.link.network ? "open to the network" : "on this host only"));
  ros2::Status last;
  const auto note = [&](const ros2::Status& status) {
    const std::string count = fmt::format(" [{} of {} goals]", status.goals_reached, status.goals);
    print_error(status.text() + (status.goals > 1 ? count : ""));
    last = status;
  };
  std::exception_ptr fault;
  try {
    ros2::run_node(navigator, {request.link, request.sim_time, request.cloud, options.map, note});
  } catch (...) {
    fault = std::current_exception();  // The map is still worth saving.
  }

  const Driver* const driver = navigator.driver();
  const auto built = request.map || driver == nullptr ? std::nullopt : driver->built_map();
  Ending ending{Json::object()
                    .add("status", to_string(last.state))
                    .add("reason", last.reason)
                    .add("goals_reached", last.goals_reached)
                    .add("pose", driver != nullptr ? pose_json(driver->pose()) : Json()),
                settings};
  if (built) ending.write_files = [&](RunOutput& into) { write_map(into, *built, kMapFile, kMapImageFile); };
  if (!built && !request.map) {
    // An earlier map stays where it is.
    ending.failure = "no scan was used, so no map is saved";
    output.discard();
  }
  if (!fault) return output.finish(std::move(ending));
  output.save(ending);
  std::rethrow_exception(fault);
}

}  // namespace wayfield::cli

#include "cli/plan_command.hpp"

#include "cli/console.hpp"
#include "cli/map_input.hpp"
#include "cli/plan3d_run.hpp"
#include "cli/plan_options.hpp"
#include "cli/plan_run.hpp"
#include "cli/plan_settings.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/keep_out_file.hpp"
#include "wayfield/io/vehicle_file.hpp"
#include "wayfield/io/voxel_map_file.hpp"

namespace wayfield::cli {
namespace {

bool is_3d(const std::filesystem::path& map) {
  return held_input<VoxelGrid>(map) || (!held_input<OccupancyGrid>(map) && is_voxel_map(map));
}

GroundVehicle vehicle_for(const PlanRequest& request) {
  GroundVehicle vehicle = request.vehicle ? load_vehicle(*request.vehicle) : round_vehicle(*request.radius);
  vehicle.clearance = request.clearance.value_or(vehicle.clearance);
  return vehicle;
}

std::vector<Vec2> places_to_reach(const PlanRequest& request, const std::vector<Query>& queries) {
  std::vector<Vec2> places;
  for (const Waypoint& waypoint : request.waypoints(parse_waypoint)) places.push_back(waypoint.position());
  for (const Query& query : queries)
    places.insert(places.end(), {query.start.position(), query.goal.position()});
  return places;
}

std::shared_ptr<const OccupancyGrid> map_for(const PlanRequest& request, const std::vector<Query>& queries) {
  auto held = held_input<OccupancyGrid>(request.map);
  if (held && request.keep_out.empty() && !request.options.allow_unknown) return held;
  OccupancyGrid map = input_map(request.map);
  for (const std::filesystem::path& mask : request.keep_out) {
    at_place({mask}, [&] { add_zones(map, input_map(mask), request.options.allow_unknown); });
  }
  if (request.options.allow_unknown) map.grow_to_hold(places_to_reach(request, queries));
  return std::make_shared<const OccupancyGrid>(std::move(map));
}

std::vector<std::filesystem::path> inputs_of(const PlanRequest& request) {
  std::vector<std::filesystem::path> inputs = files_of_input_map(request.map);
  for (const std::filesystem::path& mask : request.keep_out) {
    std::ranges::copy(files_of_input_map(mask), std::back_inserter(inputs));
  }
  if (request.queries) inputs.push_back(*request.queries);
  if (request.vehicle) inputs.emplace_back(*request.vehicle);
  return inputs;
}

}  // namespace

void PlanRequest::require_complete(const std::string& place_form) const {
  const bool lacks_places = !queries && !(from && to) && !wants_planner_alone();
  std::vector<std::string> missing;
  if (lacks_places)
    missing.push_back("both --from " + place_form + " and --to " + place_form + ", or else --queries FILE");
  if (!vehicle && !radius) missing.emplace_back("--vehicle NAME|FILE or --radius M");
  require_none_missing(
      missing,
      lacks_places ? "To find places, try any two with -o DIR, and click the map in its report" : "");
}

ExitCode run_plan(const PlanRequest& request, const CommonOptions& common) {
  show_stage("Reading");
  if (is_3d(request.map)) return run_plan3d(request, common);
  const PlannerOptions options = planner_options(request, common);
  std::vector<Waypoint> waypoints = request.waypoints(parse_waypoint);
  request.require_complete("X,Y");
  std::vector<Query> queries =
      request.queries ? held_or_loaded(*request.queries, load_queries) : std::vector<Query>();
  const std::shared_ptr<const OccupancyGrid> map = map_for(request, queries);
  const GroundVehicle vehicle = vehicle_for(request);

  show_stage("Measuring clearances");
  const Stopwatch setup;
  const auto planner = std::make_shared<Planner>(*map, vehicle, options);
  const auto answers = std::make_shared<Answers<RouteAnswer>>(Answers<RouteAnswer>{setup.milliseconds()});
  if (wants_planner_alone()) {
    hand_over(planner);
    return ExitCode::kDone;
  }

  auto job = [=, title = request.map.string(), settings = plan_settings(request, common, *planner),
              files = RunFiles{{"route.csv", "route-#.csv", kAnswersFile, kPictureFile}, inputs_of(request)},
              waypoints = std::move(waypoints), queries = std::move(queries)](const CommonOptions& now) {
    PlanReport report{.title = title, .map = *map, .planner = *planner, .settings = settings.facts()};
    RunOutput output(now, files);
    const PlanRun run{now, *planner, *answers, settings, report, output};
    return waypoints.empty() ? plan_batch(run, queries) : plan_route(run, waypoints);
  };
  return run_and_keep(common, answers, std::move(job));
}

}  // namespace wayfield::cli

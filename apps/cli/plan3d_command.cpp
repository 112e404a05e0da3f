#include "cli/batch_answers.hpp"
#include "cli/plan3d_run.hpp"
#include "cli/plan_ending.hpp"
#include "cli/plan_options.hpp"
#include "cli/plan_run.hpp"
#include "cli/plan_settings.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/plan3d_json.hpp"
#include "wayfield/io/voxel_map_file.hpp"

namespace wayfield::cli {
namespace {

ExitCode plan_flights(const Plan3dRun& run, const std::vector<Segment3>& queries) {
  const auto solve = [&](std::size_t i) {
    const auto [start, goal] = queries[i];
    return PlannedFlight{{start, goal}, run.planner.plan(start, goal)};
  };
  const auto add_details = [&](Json& line, const Plan3d& plan) {
    run.measure_risk(plan.trajectory, line);
    line.add("path", path_json(plan.trajectory));
  };
  return end_with_batch(run, answer_queries<PlannedFlight>(run, queries.size(), solve, add_details));
}

}  // namespace

ExitCode run_plan3d(const PlanRequest& request, const CommonOptions& common) {
  Planner3dOptions options = planner3d_options(request, common);
  const Polyline3 waypoints = request.waypoints(parse_place3d);
  request.require_complete("X,Y,Z");
  const Multirotor vehicle = multirotor_for(request);
  const std::vector<Segment3> queries =
      request.queries ? held_or_loaded(*request.queries, load_queries_3d) : std::vector<Segment3>();
  if (request.air.resolution && held_input<VoxelGrid>(request.map))
    throw InputError("--resolution is for a file, but this map has its own");
  const VoxelGrid map = held_or_loaded(request.map, [&](const std::filesystem::path& file) {
    return load_voxel_map(file, request.air.resolution);
  });
  if (options.allow_unknown) {
    options.places_off_map = waypoints;
    for (const auto& [start, goal] : queries)
      options.places_off_map.insert(options.places_off_map.end(), {start, goal});
  }

  show_stage("Measuring clearances");
  const Stopwatch setup;
  Planner3d planner(map, vehicle, options);
  const double setup_ms = setup.milliseconds();
  if (hand_over_planner(planner)) return ExitCode::kDone;

  const bool measures = !request.queries && vehicle.drift.spread > 0;
  const int flights = request.air.flights.value_or(measures ? AirRequest::kUsualFlights : 0);
  const Settings settings = plan3d_settings(request, common, planner, flights);
  Plan3dReport report{
      .title = request.map.string(), .map = map, .planner = planner, .settings = settings.facts()};
  RunOutput output(common, {{kFlightFile, "crazyflie.csv", "crazyflie_#.csv", kAnswersFile},
                            {request.map, request.queries.value_or(""), request.vehicle.value_or("")}});
  const Plan3dRun run{common, planner, flights, setup_ms, settings, report, output};
  return request.queries ? plan_flights(run, queries) : plan_flight(run, waypoints);
}

}  // namespace wayfield::cli

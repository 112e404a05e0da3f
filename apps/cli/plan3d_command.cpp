#include "cli/batch_answers.hpp"
#include "cli/plan3d_run.hpp"
#include "cli/plan_ending.hpp"
#include "cli/plan_options.hpp"
#include "cli/plan_settings.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/query_file.hpp"
#include "wayfield/io/voxel_map_file.hpp"

namespace wayfield::cli {
namespace {

ExitCode plan_flights(const Plan3dRun& run, const std::vector<Segment3>& queries) {
  const auto solve = [&](std::size_t i) {
    return run.with_risk(run.solve({queries[i].from, queries[i].to}));
  };
  return end_with_batch(run, answer_queries<FlightAnswer>(run, queries.size(), solve));
}

std::shared_ptr<const VoxelGrid> voxels_for(const PlanRequest& request) {
  auto held = held_input<VoxelGrid>(request.map);
  if (!held) return std::make_shared<const VoxelGrid>(load_voxel_map(request.map, request.air.resolution));
  if (request.air.resolution) throw InputError("--resolution is for a file, but this map has its own");
  return held;
}

}  // namespace

ExitCode run_plan3d(const PlanRequest& request, const CommonOptions& common) {
  Planner3dOptions options = planner3d_options(request, common);
  Polyline3 waypoints = request.waypoints(parse_place3d);
  request.require_complete("X,Y,Z");
  const Multirotor vehicle = multirotor_for(request);
  std::vector<Segment3> queries =
      request.queries ? held_or_loaded(*request.queries, load_queries_3d) : std::vector<Segment3>();
  const std::shared_ptr<const VoxelGrid> map = voxels_for(request);
  if (options.allow_unknown) {
    options.places_off_map = waypoints;
    for (const auto& [start, goal] : queries)
      options.places_off_map.insert(options.places_off_map.end(), {start, goal});
  }

  show_stage("Measuring clearances");
  const Stopwatch setup;
  const auto planner = std::make_shared<Planner3d>(*map, vehicle, options);
  const auto answers = std::make_shared<Answers<FlightAnswer>>(Answers<FlightAnswer>{setup.milliseconds()});
  if (wants_planner_alone()) {
    hand_over(planner);
    return ExitCode::kDone;
  }

  const bool measures = !request.queries && vehicle.drift.spread > 0;
  const int flights = request.air.flights.value_or(measures ? AirRequest::kUsualFlights : 0);
  auto job = [=, title = request.map.string(), settings = plan3d_settings(request, common, *planner, flights),
              files = RunFiles{{kFlightFile, "crazyflie.csv", "crazyflie_#.csv", kAnswersFile},
                               {request.map, request.queries.value_or(""), request.vehicle.value_or("")}},
              waypoints = std::move(waypoints), queries = std::move(queries)](const CommonOptions& now) {
    Plan3dReport report{.title = title, .map = *map, .planner = *planner, .settings = settings.facts()};
    RunOutput output(now, files);
    const Plan3dRun run{now, *planner, flights, *answers, settings, report, output};
    return waypoints.empty() ? plan_flights(run, queries) : plan_flight(run, waypoints);
  };
  return run_and_keep(common, answers, std::move(job));
}

}  // namespace wayfield::cli

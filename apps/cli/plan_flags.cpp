#include <fmt/format.h>

#include "cli/command_flags.hpp"
#include "cli/plan_command.hpp"

namespace wayfield::cli {
namespace {

constexpr const char* kGroundGroup = "On a 2D map";
constexpr const char* kAirGroup = "On a 3D map";
constexpr const char* kColonyGroup = "On a 3D map, with --planner aco";

/// For a value whose meaning depends on the kind of map.
std::string as_text(std::string_view /*flag*/, std::string_view text) { return std::string(text); }

void add_plan_flags(Flags& flags, PlanRequest& request) {
  add_map_argument(flags, request.map, "; in 3D a .bt, .pcd, .ply, .3dmap or YAML of boxes");
  flags.value("--from", "X,Y[,DEG]|X,Y,Z", request.from, as_text,
              "The start in metres; in 2D with a heading anticlockwise from +x");
  flags.value("--to", "X,Y[,DEG]|X,Y,Z", request.to, as_text, "The goal");
  flags.values("--via", "X,Y[,DEG]|X,Y,Z", request.via, as_text,
               "A place to pass; repeat it for more, in order");
  flags
      .value("--queries", "FILE", request.queries, parse_name,
             "Plan each row of a CSV file (start_x,start_y,goal_x,goal_y; _z in 3D), .scen or .3dscen")
      .excludes("--from")
      .excludes("--to")
      .excludes("--via");
  add_vehicle_flags(flags, request.vehicle, request.radius, "",
                    fmt::format("; in 3D {}", fmt::join(built_in_multirotor_names(), ", ")));
  flags.value("--clearance", "M", request.clearance, parse_length,
              "Least room beside the hull (default: the vehicle's; 0 with --radius)");
  flags.value("--preferred-clearance", "M", request.options.preferred_clearance, parse_length,
              "More room, taken where there is some; 0 asks for the shortest route");
  flags.toggle("--allow-unknown", request.options.allow_unknown, kAllowUnknownHelp);
  flags.value("--planner", "astar|flow|aco", request.planner, as_text,
              "Search the grid (default), follow a fluid in 2D, or send out ants in 3D");
}

void add_ground_flags(Flags& flags, PlanRequest& request) {
  const FlowOptions defaults;
  flags.group(kGroundGroup);
  add_keep_out_flag(flags, request.keep_out);
  flags.value("--heuristic", "distance|density", request.options.heuristic, parse_heuristic,
              "What guides A* (default: distance)");
  flags.value("--flow-model", "darcy|stokes", request.flow_model, parse_flow_model,
              fmt::format("The flow planner's fluid (default: {})", name_of(defaults.model)));
  flags.value("--samples", "N", request.samples, count_up_to(FlowOptions::kMaxSamples),
              fmt::format("The points that it takes in the strong flow (default: {})", defaults.samples));
  flags.value("--routes", "N", request.routes, count_up_to(FlowOptions::kMaxRoutes),
              fmt::format("The most distinct routes that it returns, ranked (default: {})", defaults.routes));
}

void add_air_flags(Flags& flags, AirRequest& air) {
  flags.group(kAirGroup);
  flags.value("--resolution", "M", air.resolution, parse_positive,
              "The side of a voxel, for a point cloud or a YAML of boxes");
  flags.value("--drift", "M", air.drift, parse_length,
              "Its standard deviation on each axis (default: the vehicle's; 0 with --radius)");
  flags.value("--risk", "SHARE|N%", air.options.risk, parse_risk,
              fmt::format("The greatest chance that drift causes a collision (default: {:g}%)",
                          100 * air.options.risk));
  flags.value("--flights", "N", air.flights, parse_flights,
              fmt::format("Simulated flights that measure it (default: {}; 0 with --queries)",
                          AirRequest::kUsualFlights));
  flags.value("--payload", "KG", air.payload, parse_length, "The load (default: the vehicle's)");
  flags.value("--speed", "M/S", air.speed, parse_positive,
              "Fly no faster (default: the speed that takes least energy)");
  flags.value("--charge", "PERCENT", air.charge, parse_charge, "The battery at the start (default: 100)");
  flags.value("--weights", "LENGTH,CLIMB,TURN", air.options.weights, parse_weights,
              "In place of energy, a cost for each level metre, metre up or down, and radian");
}

void add_colony_flags(Flags& flags, ColonyOptions& colony, bool& on_vertices) {
  flags.group(kColonyGroup);
  flags.value("--ants", "N", colony.ants, parse_count,
              fmt::format("Ants in each iteration (default: {})", colony.ants));
  flags.value("--iterations", "N", colony.iterations, parse_count,
              fmt::format("How often they set out (default: {})", colony.iterations));
  flags.toggle("--no-drift-circles", on_vertices, "Keep them on the grid's vertices");
}

}  // namespace

ExitCode plan_command(Flags& flags, const Ros2Support& /*ros2*/) {
  PlanRequest request;
  bool on_vertices = false;
  add_plan_flags(flags, request);
  add_ground_flags(flags, request);
  add_air_flags(flags, request.air);
  add_colony_flags(flags, request.air.colony, on_vertices);
  const std::optional<CommonOptions> common = flags.parse();
  request.air.colony.drift_circles = !on_vertices;
  request.given = {flags.given_in(kGroundGroup), flags.given_in(kAirGroup), flags.given_in(kColonyGroup)};
  return common ? run_plan(request, *common) : ExitCode::kDone;
}

}  // namespace wayfield::cli

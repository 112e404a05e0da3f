#include "cli/plan_options.hpp"

#include <fmt/core.h>

#include "cli/map_input.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/multirotor_file.hpp"

namespace wayfield::cli {
namespace {

/// `flag` is one that a map of this many `dimensions` has no use for.
void refuse_for_map(const PlanRequest& request, const std::optional<std::string>& flag, int dimensions) {
  if (!flag) return;
  // A map of boxes that is missing or broken passes for a 2D one, and then that is the fault to name.
  if (dimensions == 2) input_map(request.map);
  throw InputError(fmt::format("{} needs a {}D map, but {} is read as a {}D one", *flag,
                               dimensions == 2 ? 3 : 2, in_quotes(request.map.filename().string()),
                               dimensions));
}

void refuse_3d_flags(const PlanRequest& request) {
  if (lower_case(request.planner) == name_of(PlannerKind::kColony))
    refuse_for_map(request, "--planner aco", 2);
  refuse_for_map(request, request.given.for_3d, 2);
  refuse_for_map(request, request.given.for_colony, 2);
}

void refuse_flow_flags(const PlanRequest& request) {
  if (request.flow_model) throw InputError("--flow-model needs --planner flow");
  if (request.samples) throw InputError("--samples needs --planner flow");
  if (request.routes) throw InputError("--routes needs --planner flow");
}

FlowOptions flow_options(const PlanRequest& request, const CommonOptions& common) {
  if (request.options.heuristic != Heuristic::kDistance)
    throw InputError("--heuristic needs --planner astar");
  if (request.routes && !request.via.empty()) {
    throw InputError("--routes cannot be used with --via; plan each leg on its own");
  }
  const FlowOptions defaults;
  return {.model = request.flow_model.value_or(defaults.model),
          .samples = request.samples.value_or(defaults.samples),
          .routes = request.routes.value_or(defaults.routes),
          // Otherwise one is made if and when it is to be written.
          .keep_picture = common.output && !request.queries};
}

}  // namespace

PlannerOptions planner_options(const PlanRequest& request, const CommonOptions& common) {
  refuse_3d_flags(request);
  PlannerOptions options = request.options;
  if (parse_either(PlannerKind::kAstar, PlannerKind::kFlow, name_of, "--planner", request.planner) ==
      PlannerKind::kFlow) {
    options.flow = flow_options(request, common);
  } else {
    refuse_flow_flags(request);
  }
  return options;
}

Planner3dOptions planner3d_options(const PlanRequest& request, const CommonOptions& common) {
  if (lower_case(request.planner) == name_of(PlannerKind::kFlow))
    refuse_for_map(request, "--planner flow", 3);
  refuse_for_map(request, request.given.for_2d, 3);
  Planner3dOptions options = request.air.options;
  options.preferred_clearance = request.options.preferred_clearance;
  options.allow_unknown = request.options.allow_unknown;
  options.charge = request.air.charge.value_or(options.charge);
  if (parse_either(PlannerKind::kAstar, PlannerKind::kColony, name_of, "--planner", request.planner) ==
      PlannerKind::kColony) {
    options.colony = request.air.colony;
    options.colony->seed = common.seed;
    options.colony->validate();
  } else if (request.given.for_colony) {
    throw InputError(*request.given.for_colony + " needs --planner aco");
  }
  return options;
}

Multirotor multirotor_for(const PlanRequest& request) {
  const AirRequest& air = request.air;
  Multirotor vehicle =
      request.vehicle ? load_multirotor(*request.vehicle) : round_multirotor(*request.radius);
  vehicle.clearance = request.clearance.value_or(vehicle.clearance);
  vehicle.drift.spread = air.drift.value_or(vehicle.drift.spread);
  if (air.charge && !vehicle.battery) throw InputError("--charge needs a --vehicle that has a battery");
  if (air.payload && !vehicle.airframe)
    throw InputError("--payload needs a --vehicle that has a mass and rotors");
  if (air.payload) vehicle.airframe->payload = *air.payload;
  if (air.speed) {
    if (request.radius) vehicle.limits.max_speed = *air.speed;
    if (*air.speed > vehicle.limits.max_speed) {
      refuse_value("--speed", fmt::format("{}", *air.speed),
                   fmt::format("at most the vehicle's top speed, {} m/s", vehicle.limits.max_speed));
    }
    vehicle.cruise_speed = air.speed;
  }
  vehicle.validate();
  return vehicle;
}

}  // namespace wayfield::cli

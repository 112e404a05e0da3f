#include "cli/plan_options.hpp"

#include "wayfield/core/error.hpp"

namespace wayfield::cli {
namespace {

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
          // A batch makes one picture, once its queries are answered.
          .keep_picture = common.output && !request.queries};
}

}  // namespace

PlannerOptions planner_options(const PlanRequest& request, const CommonOptions& common) {
  PlannerOptions options = request.options;
  if (request.planner == PlannerKind::kFlow) {
    options.flow = flow_options(request, common);
  } else {
    refuse_flow_flags(request);
  }
  return options;
}

}  // namespace wayfield::cli

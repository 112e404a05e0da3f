#include "cli/batch_answers.hpp"
#include "cli/plan_ending.hpp"
#include "cli/plan_run.hpp"
#include "wayfield/io/route_json.hpp"

namespace wayfield::cli {
namespace {

/// Plans the first solved query again for a picture of its flow, which is too dear to make for each.
void add_flow_picture(const PlanRun& run) {
  PlannerOptions options = run.planner.options();
  const auto solved = std::ranges::find_if(run.report.routes, &Plan::ok, &PlannedRoute::plan);
  if (!options.flow || solved == run.report.routes.end()) return;
  options.flow->keep_picture = true;
  // The batch's planner is used up first, so that two meshes are never in memory together.
  const GroundVehicle vehicle = Planner(std::move(run.planner)).vehicle();
  run.planner = Planner(run.report.map, vehicle, options);
  solved->plan = run.planner.plan(solved->waypoints);
}

}  // namespace

ExitCode plan_batch(const PlanRun& run, const std::vector<Query>& queries) {
  const auto solve = [&](std::size_t i) {
    const Query& query = queries[i];
    return PlannedRoute{{query.start, query.goal}, run.planner.plan(query.start, query.goal)};
  };
  const auto add_details = [&](Json& line, const Plan& plan) {
    line.add("path", path_json(plan.path));
    if (run.wants_alternatives()) line.add("alternatives", alternatives_json(plan));
  };
  const Tally tally = answer_queries<PlannedRoute>(run, queries.size(), solve, add_details);
  add_flow_picture(run);
  return end_with_batch(run, tally);
}

}  // namespace wayfield::cli

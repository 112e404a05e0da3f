#include "cli/plan_run.hpp"

#include <fmt/core.h>

#include "cli/batch_answers.hpp"
#include "cli/console.hpp"
#include "cli/plan_ending.hpp"
#include "cli/stopwatch.hpp"
#include "wayfield/io/route_csv.hpp"
#include "wayfield/io/route_json.hpp"

namespace wayfield::cli {
namespace {

void write_routes(const PlanRun& run, const Plan& plan) {
  if (!run.output.writes_files()) return;
  const auto write = [&](const std::string& name, const Path& path) {
    run.output.write(name,
                     route_csv(path, [&](const Pose2& pose) { return run.planner.clearance_at(pose); }));
  };
  write("route.csv", plan.path);
  int rank = 1;
  for (const Path& path : plan.alternatives) write(fmt::format("route-{}.csv", ++rank), path);
}

std::string route_line(std::string_view name, const Path& path, double min_clearance) {
  return fmt::format("{}: {:.2f} m in {:.1f} s, with a least clearance of {:.3f} m\n", name,
                     path.back().distance, path.back().time, min_clearance);
}

std::string alternatives_text(const PlanRun& run, const Plan& plan) {
  if (plan.alternatives.empty()) return "The flow shows no other way\n";
  std::string text;
  int rank = 1;
  for (const Path& path : plan.alternatives) {
    text += route_line(fmt::format("Route {}", ++rank), path, run.planner.min_clearance(path));
  }
  return text;
}

/// A picture of the flow is too dear to make for each query of a batch, or for a Caller that may never save.
/// So the first solved query is then planned again.
void add_flow_picture(const PlanRun& run) {
  PlannerOptions options = run.planner.options();
  const auto solved = std::ranges::find_if(run.report.routes, &Plan::ok, &PlannedRoute::plan);
  if (!options.flow || solved == run.report.routes.end() || !solved->plan.flow_pictures.empty()) return;
  if (!std::exchange(options.flow->keep_picture, true)) {
    const GroundVehicle vehicle = run.planner.vehicle();
    // So that two meshes are never in memory together. A Caller still needs its planner if this fails.
    if (!has_caller()) std::ignore = Planner(std::move(run.planner));
    run.planner = Planner(run.report.map, vehicle, options);
  }
  solved->plan = run.planner.plan(solved->waypoints);
}

}  // namespace

RouteAnswer PlanRun::solve(std::vector<Waypoint> waypoints) const {
  const Stopwatch stopwatch;
  Plan plan = planner.plan(waypoints);
  const std::optional<FlowOptions>& flow = planner.options().flow;
  return {{std::move(waypoints), std::move(plan)}, stopwatch.milliseconds(), flow && flow->routes > 1};
}

ExitCode PlanRun::finish(Ending ending) const {
  ending.settings = settings.json();
  ending.write_files = [this](RunOutput& files) {
    add_flow_picture(*this);
    files.write(kPictureFile, plan_picture_png(report));
    files.write_report([this] { return plan_report_html(report); });
  };
  return output.finish(std::move(ending));
}

ExitCode plan_route(const PlanRun& run, const std::vector<Waypoint>& waypoints) {
  show_stage("Planning");
  RouteAnswer answer = run.answers.only([&] { return run.solve(waypoints); });
  const Plan& plan = run.report.routes.emplace_back(std::move(answer.route)).plan;

  Ending ending{plan_json(plan)};
  if (plan.ok()) {
    const double min_clearance = run.planner.min_clearance(plan.path);
    ending.summary.add("min_clearance_m", min_clearance).add("path", path_json(plan.path));
    if (!run.common.json) ending.text = route_line("Route", plan.path, min_clearance);
    if (answer.wants_alternatives) {
      ending.summary.add("alternatives", alternatives_json(plan, [&](const Path& path) {
                           return run.planner.min_clearance(path);
                         }));
      if (!run.common.json) ending.text += alternatives_text(run, plan);
    }
    write_routes(run, plan);
  }
  return end_with_route(run, answer.time_ms, std::move(ending));
}

ExitCode plan_batch(const PlanRun& run, const std::vector<Query>& queries) {
  const auto solve = [&](std::size_t i) { return run.solve({queries[i].start, queries[i].goal}); };
  return end_with_batch(run, answer_queries<RouteAnswer>(run, queries.size(), solve));
}

}  // namespace wayfield::cli

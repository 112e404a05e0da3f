#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/plan_ending.hpp"
#include "cli/plan_run.hpp"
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
  if (plan.alternatives.empty()) return run.wants_alternatives() ? "The flow shows no other way\n" : "";
  std::string text;
  int rank = 1;
  for (const Path& path : plan.alternatives) {
    text += route_line(fmt::format("Route {}", ++rank), path, run.planner.min_clearance(path));
  }
  return text;
}

}  // namespace

ExitCode plan_route(const PlanRun& run, const std::vector<Waypoint>& waypoints) {
  show_stage("Planning");
  const Stopwatch stopwatch;
  const Plan& plan =
      run.report.routes.emplace_back(PlannedRoute{waypoints, run.planner.plan(waypoints)}).plan;
  const double time_ms = stopwatch.milliseconds();

  Ending ending{plan_json(plan)};
  if (plan.ok()) {
    const double min_clearance = run.planner.min_clearance(plan.path);
    ending.summary.add("min_clearance_m", min_clearance).add("path", path_json(plan.path));
    if (run.wants_alternatives()) {
      ending.summary.add("alternatives", alternatives_json(plan, [&](const Path& path) {
                           return run.planner.min_clearance(path);
                         }));
    }
    if (!run.common.json)
      ending.text = route_line("Route", plan.path, min_clearance) + alternatives_text(run, plan);
    write_routes(run, plan);
  }
  return end_with_route(run, time_ms, std::move(ending));
}

}  // namespace wayfield::cli

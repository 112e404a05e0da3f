#pragma once

#include "cli/caller.hpp"
#include "cli/console.hpp"
#include "cli/plan_command.hpp"
#include "cli/route_sample.hpp"
#include "cli/stopwatch.hpp"
#include "cli/tally.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield::cli {

/// How many queries to answer before printing them: enough to even out slow and fast ones, and few enough
/// that their paths, if like those of the last group, take a few megabytes.
template <typename Route>
std::size_t next_group_size(const std::vector<Route>& last_group) {
  constexpr std::size_t kPointsPerThread = 50'000;
  std::size_t points = 1;
  for (const Route& route : last_group) points += route.point_count();
  return thread_limit() * std::clamp<std::size_t>(kPointsPerThread * last_group.size() / points, 4, 64);
}

/// Plans the queries of a PlanRun or a Plan3dRun in parallel, and gives out their lines in order.
/// `add_details(line, plan)` adds the path of a solved one.
template <typename Route>
Tally answer_queries(const auto& run, std::size_t count, const std::function<Route(std::size_t)>& solve,
                     const auto& add_details) {
  const bool wants_lines = run.common.json || run.output.writes_files();
  Tally tally;
  RouteSample sample(run.report.routes);
  const Progress progress("Planning queries");
  std::size_t group_size = next_group_size<Route>({});
  for (std::size_t first = 0; first < count;) {
    progress.show_count(first, count);
    std::vector<Route> routes(std::min(group_size, count - first));
    std::vector<double> times_ms(routes.size());
    std::vector<Json> lines(routes.size());
    parallel_for(static_cast<int>(routes.size()), [&](int i) {
      const Stopwatch stopwatch;
      routes[i] = solve(first + i);
      times_ms[i] = stopwatch.milliseconds();
      if (!wants_lines) return;
      lines[i] = plan_json(routes[i].plan).add("time_ms", times_ms[i]);
      if (first + i == 0) lines[i].add("setup_ms", run.setup_ms);
      if (routes[i].plan.ok()) add_details(lines[i], routes[i].plan);
    });
    group_size = next_group_size(routes);
    std::string text;
    for (std::size_t i = 0; i < routes.size(); ++i) {
      tally.add(routes[i].plan, times_ms[i]);
      if (wants_lines) text.append(lines[i].text()).append("\n");
      if (!run.output.writes_files()) {
        hand_over(std::move(routes[i]));
        continue;
      }
      hand_over(routes[i]);
      sample.add(std::move(routes[i]));
    }
    if (run.common.json) print(text);
    if (run.output.writes_files()) run.output.write(kAnswersFile, text);
    first += routes.size();
  }
  return tally;
}

}  // namespace wayfield::cli

#pragma once

#include "cli/console.hpp"
#include "cli/plan_answers.hpp"
#include "cli/plan_command.hpp"
#include "cli/route_sample.hpp"
#include "cli/tally.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield::cli {

/// How many queries to answer before printing them: enough to even out slow and fast ones, and few enough
/// that their paths, if like those of the last group, take a few megabytes.
template <typename Answer>
std::size_t next_group_size(const std::vector<Answer>& last_group) {
  constexpr std::size_t kPointsPerThread = 50'000;
  std::size_t points = 1;
  for (const Answer& answer : last_group) points += answer.route.point_count();
  return thread_limit() * std::clamp<std::size_t>(kPointsPerThread * last_group.size() / points, 4, 64);
}

/// Answers the queries of a PlanRun or a Plan3dRun in parallel, and gives out their lines in order.
template <typename Answer>
Tally answer_queries(const auto& run, std::size_t count, const std::function<Answer(std::size_t)>& solve) {
  std::vector<Answer>& kept = run.answers.kept;
  const bool is_known = !kept.empty();
  const bool keeps = has_caller() && !is_known;
  const bool prints = run.common.json && !has_caller();
  const bool writes = run.output.writes_files();
  if (keeps) kept.reserve(count);
  Tally tally;
  RouteSample sample(run.report.routes);
  const Progress progress("Planning queries");
  std::size_t group_size = next_group_size<Answer>({});
  for (std::size_t first = 0; first < count;) {
    progress.show_count(first, count);
    std::vector<Answer> group(std::min(group_size, count - first));
    std::vector<Json> lines(prints || writes ? group.size() : 0);
    parallel_for(static_cast<int>(group.size()), [&](int i) {
      group[i] = is_known ? kept[first + i] : solve(first + i);
      if (!lines.empty()) lines[i] = run.answers.line(first + i, group[i]);
    });
    group_size = next_group_size(group);
    for (Answer& answer : group) {
      tally.add(answer.route.plan, answer.time_ms);
      if (writes) sample.add(answer.route);
      if (keeps) kept.push_back(std::move(answer));
    }
    std::string text;
    for (const Json& line : lines) text.append(line.text()).append("\n");
    if (prints) print(text);
    if (writes) run.output.write(kAnswersFile, text);
    first += group.size();
  }
  return tally;
}

}  // namespace wayfield::cli

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/plan_run.hpp"
#include "cli/route_sample.hpp"
#include "cli/stopwatch.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/io/route_json.hpp"

namespace wayfield::cli {
namespace {

constexpr std::size_t kFailuresListed = 5;

struct Answer {
  Plan plan;
  double time_ms = 0;
  Json line;
};

Answer answer_query(const PlanRun& run, const Query& query, bool is_first) {
  Answer answer;
  const Stopwatch stopwatch;
  answer.plan = run.planner.plan(query.start, query.goal);
  answer.time_ms = stopwatch.milliseconds();
  if (!run.common.json && !run.output.writes_files()) return answer;

  answer.line = plan_json(answer.plan);
  answer.line.add("time_ms", answer.time_ms);
  if (is_first) answer.line.add("setup_ms", run.setup_ms);
  if (!answer.plan.ok()) return answer;
  answer.line.add("path", path_json(answer.plan.path));
  if (run.wants_alternatives()) answer.line.add("alternatives", alternatives_json(answer.plan));
  return answer;
}

/// How many queries to answer before printing them: enough to even out slow and fast ones, and few enough
/// that their paths, if like those of the last group, take a few megabytes.
std::size_t next_group_size(const std::vector<Answer>& last_group) {
  constexpr std::size_t kPointsPerThread = 50'000;
  std::size_t points = 1;
  for (const Answer& answer : last_group) {
    points += answer.plan.path.size() * (1 + answer.plan.alternatives.size());
  }
  return thread_limit() * std::clamp<std::size_t>(kPointsPerThread * last_group.size() / points, 4, 64);
}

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

class Tally {
 public:
  void add(const Answer& answer) {
    times_ms_.push_back(answer.time_ms);
    length_ += answer.plan.length();
    if (!answer.plan.ok() && ++failed_ <= kFailuresListed) {
      first_failures_ += fmt::format("Query {}: {}\n", times_ms_.size(), answer.plan.reason);
    }
  }

  [[nodiscard]] bool all_solved() const { return failed_ == 0; }

  [[nodiscard]] double median_ms() const {
    std::vector<double> sorted = times_ms_;
    std::ranges::sort(sorted);
    return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
  }
  [[nodiscard]] double max_ms() const { return std::ranges::max(times_ms_); }

  [[nodiscard]] Json json() const {
    return Json::object()
        .add("status", all_solved() ? "ok" : "failed")
        .add("queries", times_ms_.size())
        .add("solved", times_ms_.size() - failed_)
        .add("failed", failed_)
        .add("total_length_m", length_)
        .add("time_ms_median", median_ms())
        .add("time_ms_max", max_ms());
  }

  [[nodiscard]] std::string text() const {
    return fmt::format(
        "Solved {} of {} queries, in a median of {:.2f} ms and at most {:.2f} ms\n{}{}",
        times_ms_.size() - failed_, times_ms_.size(), median_ms(), max_ms(), first_failures_,
        failed_ > kFailuresListed ? fmt::format("and {} more\n", failed_ - kFailuresListed) : "");
  }

 private:
  std::vector<double> times_ms_;
  std::size_t failed_ = 0;
  double length_ = 0;
  std::string first_failures_;
};

}  // namespace

ExitCode plan_batch(const PlanRun& run, const std::vector<Query>& queries) {
  Tally tally;
  RouteSample sample(run.report.routes);
  Progress progress("queries", queries.size());
  std::size_t group_size = next_group_size({});
  for (std::size_t first = 0; first < queries.size();) {
    progress.show(first);
    std::vector<Answer> answers(std::min(group_size, queries.size() - first));
    parallel_for(static_cast<int>(answers.size()),
                 [&](int i) { answers[i] = answer_query(run, queries[first + i], first + i == 0); });
    group_size = next_group_size(answers);
    progress.hide();
    for (std::size_t i = 0; i < answers.size(); ++i) {
      tally.add(answers[i]);
      if (run.common.json) print_line(answers[i].line.text());
      if (!run.output.writes_files()) continue;
      run.output.append_line(kAnswersFile, answers[i].line);
      sample.add({{queries[first + i].start, queries[first + i].goal}, std::move(answers[i].plan)});
    }
    first += answers.size();
  }

  add_flow_picture(run);
  run.report.facts = {{"Planning, median", fmt::format("{:.2f} ms", tally.median_ms())},
                      {"Planning, longest", fmt::format("{:.2f} ms", tally.max_ms())},
                      {"Setup", fmt::format("{:.2f} ms", run.setup_ms)}};
  run.finish(tally.json().add("setup_ms", run.setup_ms).add("settings", run.settings.json()));
  if (!run.common.json) print(tally.text() + run.output.directions());
  return tally.all_solved() ? ExitCode::kDone : ExitCode::kNoSolution;
}

}  // namespace wayfield::cli

#pragma once

#include <fmt/core.h>

#include "cli/console.hpp"
#include "cli/place_advice.hpp"
#include "cli/run_output.hpp"
#include "cli/tally.hpp"

namespace wayfield::cli {

/// Ends a PlanRun or a Plan3dRun whose report holds its one route. `ending` has what only that kind of run
/// knows.
ExitCode end_with_route(const auto& run, double time_ms, Ending ending) {
  const auto& [waypoints, plan] = run.report.routes.front();
  const bool is_bad_place = is_about_a_place(plan.status);
  if (is_bad_place && (!run.common.json || run.output.writes_report())) {
    show_stage("Looking for room nearby");
    const PlaceAdvice advice = advice_on(run.report.map, run.planner, waypoints);
    ending.text = advice.text;
    run.report.facts = advice.facts;
  } else if (plan.ok()) {
    ending.text +=
        fmt::format("Planned in {:.2f} ms, after {:.2f} ms of setup\n", time_ms, run.answers.setup_ms);
  }
  run.report.facts.push_back(time_fact("Planning", time_ms));
  run.report.facts.push_back(time_fact("Setup", run.answers.setup_ms));
  ending.summary.add("time_ms", time_ms).add("setup_ms", run.answers.setup_ms);
  ending.failure = plan.reason;
  const ExitCode code = run.finish(std::move(ending));
  return is_bad_place ? ExitCode::kBadInput : code;
}

/// The same for a batch.
ExitCode end_with_batch(const auto& run, const Tally& tally) {
  run.report.facts = tally.facts();
  run.report.facts.push_back(time_fact("Setup", run.answers.setup_ms));
  return run.finish({.summary = tally.json().add("setup_ms", run.answers.setup_ms),
                     .failure = tally.failure(),
                     .text = tally.text(),
                     .prints_summary = false});
}

}  // namespace wayfield::cli

#pragma once

#include <mutex>

#include "cli/caller.hpp"
#include "wayfield/io/json.hpp"
#include "wayfield/report/plan3d_report.hpp"
#include "wayfield/report/plan_report.hpp"
#include "wayfield/simulation/drift_flights.hpp"

namespace wayfield::cli {

struct RouteAnswer {
  PlannedRoute route;
  double time_ms = 0;
  bool wants_alternatives = false;
};

struct FlightAnswer {
  PlannedFlight route;
  double time_ms = 0;
  MeasuredRisk risk{};
};

/// What a run of `plan` has worked out. The answers are kept only for a Caller, which gets this as its
/// result.
template <typename Answer>
struct Answers {
  double setup_ms = 0;
  std::vector<Answer> kept{};

  /// What a batch prints for the query of this index.
  [[nodiscard]] Json line(std::size_t index, const Answer& answer) const;

  /// For a run of one query: the kept answer, or else a new one.
  Answer only(const auto& solve) {
    if (!has_caller()) return solve();
    if (kept.empty()) kept.push_back(solve());
    return kept.front();
  }
};

/// Adds nothing if no flights were simulated.
void add_measured_risk(Json& json, const MeasuredRisk& risk);

/// `job` must own all that it uses. A Caller saves the run by calling it again, and it then finds its answers
/// kept.
template <typename Answer, typename Job>
ExitCode run_and_keep(const CommonOptions& common, std::shared_ptr<Answers<Answer>> answers, Job job) {
  const ExitCode code = job(common);
  if (!has_caller()) return code;
  hand_over(std::shared_ptr<const Answers<Answer>>(std::move(answers)));
  Caller::current()->save = [common, job = std::move(job),
                             turn = std::make_shared<std::mutex>()](const CommonOptions& wanted) {
    CommonOptions again = common;
    again.output = wanted.output;
    again.no_report = wanted.no_report;
    const std::scoped_lock lock(*turn);
    job(again);
  };
  return code;
}

}  // namespace wayfield::cli

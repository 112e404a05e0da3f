#pragma once

#include "cli/caller.hpp"
#include "cli/console.hpp"
#include "cli/run_output.hpp"
#include "cli/settings.hpp"
#include "cli/simulate_command.hpp"
#include "cli/simulate_text.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/io/file_error.hpp"
#include "wayfield/io/scenario_file.hpp"
#include "wayfield/io/scenario_results.hpp"
#include "wayfield/simulation/batch.hpp"

// What `wayfield simulate` does alike for a Run and a Flight.
namespace wayfield::cli {

inline constexpr const char* kTraceFile = "trace.csv";

ExitCode simulate_drive(const SimulateRequest& request, const CommonOptions& common, ScenarioFile loaded);
ExitCode simulate_flight(const SimulateRequest& request, const CommonOptions& common);

/// What to keep of a run besides its scores, and whom to tell of its time so far.
struct Keep {
  bool files = false;
  bool replay = false;
  std::function<void(double)> on_progress{};

  [[nodiscard]] Keep with_progress() const {
    return {files, replay, [progress = Progress("Simulating")](double time) { progress.show_seconds(time); }};
  }
};

template <typename Record>
struct Results {
  using Simulate = std::function<Record(std::uint64_t seed, const Keep&)>;

  std::vector<Record> batch;  ///< Empty for a single run.
  Record shown;               ///< The first failure, or else the first run.
  Simulate simulate_seed;     ///< It owns the scenario.

  /// Frames are too large to keep in case a Caller wants a report, so it gets them by running one seed again.
  [[nodiscard]] std::string report(const std::function<std::string(const Record&)>& page_of) const {
    if (!shown.frames.empty()) return page_of(shown);
    set_thread_limit(1);
    Record again = simulate_seed(shown.seed, Keep{.files = true, .replay = true}.with_progress());
    again.scores = shown.scores;
    return page_of(again);
  }
};

template <typename Record>
std::shared_ptr<const Results<Record>> results_of(const SimulateRequest& request, const CommonOptions& common,
                                                  typename Results<Record>::Simulate simulate_seed) {
  const auto placed = [&](std::uint64_t seed, const Keep& keep) {
    return at_place({request.scenario}, [&] { return simulate_seed(seed, keep); });
  };
  // A run stays on one thread, as its step times are read from that thread's clock.
  const int threads = thread_limit();
  set_thread_limit(1);
  const auto results = std::make_shared<Results<Record>>();
  auto& batch = results->batch;
  // With threads, a flight need not go the same way twice.
  const Keep keep{.files = common.output || has_caller(),
                  .replay = request.threaded ? may_need_report(common) : common.writes_report()};
  if (request.runs == 1) {
    results->shown = placed(common.seed, keep.with_progress());
  } else {
    const Progress progress("Simulating runs");
    const auto show = [&](int done) { progress.show_count(done, request.runs); };
    show(0);
    batch =
        run_batch({.first_seed = common.seed, .runs = request.runs, .threads = threads, .on_progress = show},
                  [&](std::uint64_t seed) { return placed(seed, Keep()); });
    const auto failure = std::ranges::find(batch, false, &Record::succeeded);
    const Record& chosen = failure == batch.end() ? batch.front() : *failure;
    // Running one seed again costs less than recording them all.
    results->shown = keep.files ? placed(chosen.seed, keep.with_progress()) : chosen;
    if (!request.threaded) results->shown.scores = chosen.scores;
  }
  results->simulate_seed = std::move(simulate_seed);
  hand_over(std::shared_ptr<const Results<Record>>(results));
  return results;
}

/// All but the files. `text_if_alone` tells of a single run.
template <typename Record>
Ending ending_of(const Results<Record>& results, const Settings& settings, const std::string& text_if_alone) {
  const std::vector<Record>& batch = results.batch;
  const Record& shown = results.shown;
  Ending ending{
      .summary = run_json(shown), .settings = settings.json(), .text = text_if_alone, .can_be_kept = true};
  if (!shown.succeeded()) ending.failure = shown.reason;
  if (batch.empty()) return ending;
  ending.summary.add("runs", batch_json(batch));
  ending.text = batch_text(batch);
  if (const std::size_t failures = batch.size() - successes_in(batch); failures > 0)
    ending.failure = failure_text(failures, batch.size(), shown.seed);
  return ending;
}

}  // namespace wayfield::cli

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace wayfield {

struct Batch {
  std::uint64_t first_seed = 0;
  int runs = 1;
  int threads = 1;  ///< Its own, so that each run can be held to one by set_thread_limit.
  std::function<void(int)> on_progress{};  ///< Told how many are done, by one thread at a time.
};

/// Calls `work` with each index below `batch.runs`.
void for_each_run(const Batch& batch, const std::function<void(int)>& work);

/// Calls `simulate_seed` with each seed, and returns the runs or flights in the order of their seeds.
template <typename Simulate>
auto run_batch(const Batch& batch, const Simulate& simulate_seed) {
  std::vector<std::invoke_result_t<Simulate, std::uint64_t>> runs(batch.runs);
  for_each_run(batch, [&](int index) { runs[index] = simulate_seed(batch.first_seed + index); });
  return runs;
}

template <typename Runs>
std::size_t successes_in(const Runs& runs) {
  return std::ranges::count_if(runs, [](const auto& run) { return run.succeeded(); });
}

/// One score of each run, from the least to the most.
template <typename Runs, typename Score>
std::vector<double> sorted_scores(const Runs& runs, Score score) {
  std::vector<double> values(runs.size());
  std::ranges::transform(runs, values.begin(), [&](const auto& run) { return run.scores.*score; });
  std::ranges::sort(values);
  return values;
}

struct Spread {
  double min = 0;
  double median = 0;
  double max = 0;
};

/// Of one score, over at least one run.
template <typename Runs, typename Score>
Spread spread_of(const Runs& runs, Score score) {
  const std::vector<double> values = sorted_scores(runs, score);
  return {values.front(), (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.back()};
}

}  // namespace wayfield

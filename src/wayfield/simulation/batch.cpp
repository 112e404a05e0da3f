#include "wayfield/simulation/batch.hpp"

#include <atomic>
#include <future>
#include <mutex>

namespace wayfield {

std::vector<Run> run_batch(const Batch& batch, const std::function<Run(std::uint64_t)>& simulate_seed) {
  std::vector<Run> runs(batch.runs);
  std::atomic<int> next = 0;
  std::mutex progress_mutex;
  int done = 0;
  const auto work = [&] {
    for (int index = next++; index < batch.runs; index = next++) {
      runs[index] = simulate_seed(batch.first_seed + index);
      const std::scoped_lock lock(progress_mutex);
      if (batch.on_progress) batch.on_progress(++done);
    }
  };
  // Unlike a thread, a future hands on an exception.
  std::vector<std::future<void>> others;
  for (int i = 1; i < std::min(batch.threads, batch.runs); ++i)
    others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
  return runs;
}

Spread spread_of(std::span<const Run> runs, double Scores::*score) {
  std::vector<double> values(runs.size());
  std::ranges::transform(runs, values.begin(), [&](const Run& run) { return run.scores.*score; });
  std::ranges::sort(values);
  return {values.front(), (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.back()};
}

}  // namespace wayfield

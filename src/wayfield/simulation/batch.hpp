#pragma once

#include <functional>

#include "wayfield/simulation/run.hpp"

namespace wayfield {

struct Batch {
  std::uint64_t first_seed = 0;
  int runs = 1;
  int threads = 1;  ///< Its own, so that each run can be held to one by set_thread_limit.
  std::function<void(int)> on_progress{};  ///< Told how many are done, by one thread at a time.
};

/// Calls `simulate_seed` with each seed, and returns the runs in the order of their seeds.
std::vector<Run> run_batch(const Batch& batch, const std::function<Run(std::uint64_t)>& simulate_seed);

struct Spread {
  double min = 0;
  double median = 0;
  double max = 0;
};

/// Of one score, over at least one run.
Spread spread_of(std::span<const Run> runs, double Scores::*score);

}  // namespace wayfield

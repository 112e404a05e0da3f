#pragma once

#include <chrono>
#include <cstddef>
#include <ctime>

namespace wayfield::bench {

class Stopwatch {
 public:
  [[nodiscard]] double elapsed_ms() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Counts the processor time of every thread in the process.
class CpuStopwatch {
 public:
  [[nodiscard]] double elapsed_seconds() const {
    return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC;
  }

 private:
  std::clock_t start_ = std::clock();
};

/// Calls `run` with each index below `count`. Who goes first changes with `round`, so that neither the state
/// of the caches nor a drift in the machine's speed favours anyone.
void take_turns(std::size_t count, std::size_t round, const auto& run) {
  for (std::size_t turn = 0; turn < count; ++turn) run((round + turn) % count);
}

}  // namespace wayfield::bench

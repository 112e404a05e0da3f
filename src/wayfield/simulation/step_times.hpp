#pragma once

#include <cstddef>
#include <map>

namespace wayfield {

/// The calling thread's CPU time, which other load on the machine does not advance.
double thread_cpu_ms();

/// The median, to 1%, and the maximum of any number of times, in bounded memory.
class StepTimes {
 public:
  void add(double milliseconds);

  [[nodiscard]] double median() const;
  [[nodiscard]] double max() const { return max_; }

 private:
  std::map<int, std::size_t> counts_;  ///< By the nearest power of a fixed ratio.
  std::size_t total_ = 0;
  double max_ = 0;
};

}  // namespace wayfield

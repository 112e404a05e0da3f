#include "wayfield/simulation/step_times.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace wayfield {
namespace {

constexpr double kBinRatio = 1.01;

}  // namespace

double thread_cpu_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

void StepTimes::add(double milliseconds) {
  constexpr double kNanosecond = 1e-6;
  ++counts_[static_cast<int>(
      std::lround(std::log(std::max(milliseconds, kNanosecond)) / std::log(kBinRatio)))];
  ++total_;
  max_ = std::max(max_, milliseconds);
}

double StepTimes::median() const {
  std::size_t so_far = 0;
  for (const auto& [power, count] : counts_) {
    so_far += count;
    if (2 * so_far >= total_) return std::min(std::pow(kBinRatio, power), max_);
  }
  return 0;
}

}  // namespace wayfield

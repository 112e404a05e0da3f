#pragma once

#include <ctime>

namespace wayfield::cli {

/// Adds up the CPU time of all the process's threads while it runs. Reading that clock takes a system call,
/// so time work in batches.
class CpuTimer {
 public:
  [[nodiscard]] double seconds() const { return seconds_; }

  /// Returns what `work` does.
  template <typename Work>
  auto time(const Work& work) {
    const Lap lap(seconds_, 1);
    return work();
  }

  /// The same for work within time() that is not to count.
  template <typename Work>
  auto leave_out(const Work& work) {
    const Lap lap(seconds_, -1);
    return work();
  }

 private:
  class Lap {
   public:
    Lap(double& total, int sign) : total_(total), sign_(sign) {}
    Lap(const Lap&) = delete;
    Lap& operator=(const Lap&) = delete;
    ~Lap() { total_ += sign_ * static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC; }

   private:
    double& total_;
    int sign_;
    std::clock_t start_ = std::clock();
  };

  double seconds_ = 0;
};

}  // namespace wayfield::cli

#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace wayfield::bench {

/// Every statistic of no samples is NaN.
class Samples {
 public:
  void add(double value) { sorted_.insert(std::ranges::upper_bound(sorted_, value), value); }

  [[nodiscard]] std::size_t count() const { return sorted_.size(); }
  [[nodiscard]] double least() const { return ranked(0); }
  [[nodiscard]] double most() const { return ranked(count() - 1); }
  [[nodiscard]] double median() const { return (ranked((count() - 1) / 2) + ranked(count() / 2)) / 2; }
  [[nodiscard]] double mean() const { return std::reduce(sorted_.begin(), sorted_.end()) / count(); }
  /// Of the mean.
  [[nodiscard]] double standard_error() const {
    const double centre = mean();
    double squares = 0;
    for (const double value : sorted_) squares += (value - centre) * (value - centre);
    return std::sqrt(squares / count() / (count() - 1));
  }

 private:
  [[nodiscard]] double ranked(std::size_t rank) const {
    return rank < count() ? sorted_[rank] : std::numeric_limits<double>::quiet_NaN();
  }

  std::vector<double> sorted_;
};

}  // namespace wayfield::bench

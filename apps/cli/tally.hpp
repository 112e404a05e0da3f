#pragma once

#include <string>
#include <vector>

#include "wayfield/io/json.hpp"
#include "wayfield/report/facts.hpp"

namespace wayfield::cli {

/// Sums up the answers of a batch.
class Tally {
 public:
  void add(const auto& plan, double time_ms) {
    times_ms_.push_back(time_ms);
    length_ += plan.length();
    if (!plan.ok()) add_failure(plan.reason);
  }

  /// Empty if all are solved.
  [[nodiscard]] std::string failure() const;
  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<Fact> facts() const;

 private:
  void add_failure(const std::string& reason);
  [[nodiscard]] double median_ms() const;
  [[nodiscard]] double max_ms() const;

  std::vector<double> times_ms_;
  std::size_t failed_ = 0;
  double length_ = 0;
  std::string first_failures_;
};

/// Such as {"Setup", "1.25 ms"}.
Fact time_fact(std::string name, double milliseconds);

}  // namespace wayfield::cli

#pragma once

#include <fmt/core.h>

#include <cmath>

#include "wayfield/report/facts.hpp"
#include "wayfield/simulation/batch.hpp"

namespace wayfield {

/// How a score of a run or a flight is shown.
template <typename AllScores>
struct Measure {
  const char* name;
  double AllScores::*score;
  int decimals;
  const char* unit;
  double scale = 1;

  [[nodiscard]] std::string number(double value) const {
    return std::isfinite(value) ? fmt::format("{:.{}f}", scale * value, decimals) : "∞";
  }
  [[nodiscard]] std::string with_unit(double value) const {
    return *unit == '\0' || *unit == '%' ? number(value) + unit : number(value) + ' ' + unit;
  }
};

/// Leaves out what had nothing to measure.
void add_scores(std::vector<Fact>& facts, const auto& scores, const auto& measures) {
  for (const auto& measure : measures) {
    const double value = scores.*measure.score;
    if (std::isfinite(value)) facts.push_back({measure.name, measure.with_unit(value)});
  }
}

std::vector<Fact> spread_facts(const auto& runs, const auto& measures) {
  std::vector<Fact> facts;
  for (const auto& measure : measures) {
    const auto [least, median, most] = spread_of(runs, measure.score);
    if (!std::isfinite(least)) continue;
    facts.push_back({measure.name, fmt::format("{} · {} · {}", measure.number(least), measure.number(median),
                                               measure.with_unit(most))});
  }
  return facts;
}

}  // namespace wayfield

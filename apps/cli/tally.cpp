#include "cli/tally.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wayfield::cli {
namespace {

constexpr std::size_t kFailuresListed = 5;

}  // namespace

void Tally::add_failure(const std::string& reason) {
  if (++failed_ <= kFailuresListed)
    first_failures_ += fmt::format("Query {}: {}\n", times_ms_.size(), reason);
}

double Tally::median_ms() const {
  std::vector<double> sorted = times_ms_;
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

double Tally::max_ms() const { return std::ranges::max(times_ms_); }

std::string Tally::failure() const {
  return failed_ == 0 ? "" : fmt::format("{} of {} queries have no route", failed_, times_ms_.size());
}

Json Tally::json() const {
  Json json = Json::object().add("status", failed_ == 0 ? "ok" : "failed");
  if (failed_ > 0) json.add("reason", failure());
  return json.add("queries", times_ms_.size())
      .add("solved", times_ms_.size() - failed_)
      .add("failed", failed_)
      .add("total_length_m", length_)
      .add("time_ms_median", median_ms())
      .add("time_ms_max", max_ms());
}

std::string Tally::text() const {
  return fmt::format(
      "Solved {} of {} queries, in a median of {:.2f} ms and at most {:.2f} ms\n{}{}",
      times_ms_.size() - failed_, times_ms_.size(), median_ms(), max_ms(), first_failures_,
      failed_ > kFailuresListed ? fmt::format("and {} more\n", failed_ - kFailuresListed) : "");
}

std::vector<Fact> Tally::facts() const {
  return {time_fact("Planning, median", median_ms()), time_fact("Planning, longest", max_ms())};
}

Fact time_fact(std::string name, double milliseconds) {
  return {std::move(name), fmt::format("{:.2f} ms", milliseconds)};
}

}  // namespace wayfield::cli

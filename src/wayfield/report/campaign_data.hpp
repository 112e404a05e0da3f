#pragma once

#include <nlohmann/json.hpp>

#include "wayfield/report/page.hpp"
#include "wayfield/simulation/batch.hpp"

// What web/campaign.js takes, of runs or of flights.
namespace wayfield {

/// The seed of every run that failed, and why it did.
std::vector<Fact> failure_facts(const auto& runs) {
  // Past this many, whole sentences would swell the page.
  constexpr std::size_t kMaxReasons = 200;
  std::vector<Fact> facts;
  for (const auto& run : runs) {
    if (run.succeeded()) continue;
    facts.push_back({"Seed " + std::to_string(run.seed),
                     facts.size() < kMaxReasons ? run.reason : std::string(headline_of(run.outcome))});
  }
  return facts;
}

nlohmann::json percentiles_of(const auto& runs, auto score) {
  const std::vector<double> values = sorted_scores(runs, score);
  nlohmann::json percentiles = nlohmann::json::array();
  for (std::size_t percent = 0; percent <= 100; ++percent) {
    percentiles.push_back(rounded(values[std::min(percent * values.size() / 100, values.size() - 1)]));
  }
  return percentiles;
}

/// Null for fewer than two runs. It holds the percentiles of each of the `plotted` scores.
nlohmann::json campaign_data(const auto& runs, auto... plotted) {
  if (runs.size() < 2) return nullptr;
  return {{"runs", runs.size()},
          {"successes", successes_in(runs)},
          {"facts", spread_facts(runs)},
          {"failures", failure_facts(runs)},
          {"percentiles", nlohmann::json::array({percentiles_of(runs, plotted)...})}};
}

}  // namespace wayfield

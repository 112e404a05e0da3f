#include "wayfield/estimation/resampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wayfield {

std::vector<double> normalised(std::span<const double> log_weights) {
  const double best = std::ranges::max(log_weights);
  std::vector<double> weights(log_weights.size());
  std::ranges::transform(log_weights, weights.begin(), [&](double log) { return std::exp(log - best); });
  const double scale = 1 / std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight *= scale;
  return weights;
}

double effective_count(std::span<const double> weights) {
  return 1 / std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
}

std::vector<int> resampled(std::span<const double> weights, int count, double offset) {
  // Each particle marks where its copies begin, so that no branch depends on a weight.
  std::vector<int> picks(count + 1);
  double before = 0;
  for (int i = 0; i < std::ssize(weights); ++i) {
    picks[std::min(static_cast<int>(before * count + offset), count)] = i;
    before += weights[i];
  }
  picks.pop_back();
  std::partial_sum(picks.begin(), picks.end(), picks.begin(), [](int a, int b) { return std::max(a, b); });
  return picks;
}

}  // namespace wayfield

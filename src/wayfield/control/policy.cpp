#include "wayfield/control/policy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

double weighed(const Policy::Features& weights, const Policy::Features& state) {
  return std::inner_product(weights.begin(), weights.end(), state.begin(), 0.0);
}

}  // namespace

std::array<double, Policy::kActions> Policy::chances(const Features& state) const {
  std::array<double, kActions> values{};
  std::ranges::transform(actor, values.begin(),
                         [&](const Features& weights) { return weighed(weights, state); });
  const double most = std::ranges::max(values);
  double sum = 0;
  for (double& value : values) sum += value = std::exp(value - most);
  for (double& value : values) value /= sum;
  return values;
}

int Policy::choose(const Features& state, Random& random) const {
  const std::array<double, kActions> shares = chances(state);
  double left = random.uniform();
  int action = 0;
  while (action + 1 < kActions && (left -= shares[action]) >= 0) ++action;
  return action;
}

// Khaneghaei et al. build the TD error from a cost and then step up its gradient. The actor here steps down.
void Policy::learn(const Features& state, int action, double cost, const Features& next) {
  const double surprise = cost + discount * weighed(critic, next) - weighed(critic, state);
  const std::array<double, kActions> shares = chances(state);
  for (int i = 0; i < kFeatures; ++i) {
    const double step = learning_rate * surprise * state[i];
    critic[i] += step;
    for (int each = 0; each < kActions; ++each)
      actor[each][i] -= step * ((each == action ? 1 : 0) - shares[each]);
  }
}

void Policy::validate() const {
  require_within("learning_rate", learning_rate, 0, 0.1);
  require_within("discount", discount, 0, 1);
  for (const Features& weights : actor) {
    for (const double weight : weights) require_within("a weight of the actor", weight, -1e6, 1e6);
  }
  for (const double weight : critic) require_within("a weight of the critic", weight, -1e6, 1e6);
}

}  // namespace wayfield

#pragma once

#include <array>

#include "wayfield/core/random.hpp"

namespace wayfield {

/// A softmax actor and a critic, both linear in the features, that learn from one-step TD errors.
struct Policy {
  static constexpr int kActions = 5;  ///< Left, straight, right, faster and slower.
  static constexpr int kFeatures = 8;
  using Features = std::array<double, kFeatures>;

  std::array<Features, kActions> actor{};
  Features critic{};  ///< It estimates the discounted cost to come.
  double learning_rate = 0.001;
  double discount = 0.96;

  [[nodiscard]] std::array<double, kActions> chances(const Features& state) const;
  [[nodiscard]] int choose(const Features& state, Random& random) const;
  /// `next` is all zeros where an episode ends.
  void learn(const Features& state, int action, double cost, const Features& next);

  /// Throws an InputError that names the first bad field.
  void validate() const;
};

}  // namespace wayfield

#pragma once

#include <span>
#include <vector>

namespace wayfield {

/// Turns logarithms of weights into weights that sum to 1.
std::vector<double> normalised(std::span<const double> log_weights);

/// How many equal particles these are worth. The weights sum to 1.
double effective_count(std::span<const double> weights);

/// Systematic resampling: `count` indices in rising order, each as often as its weight asks, to within one.
/// The weights sum to 1, and `offset` is a random number from 0 to 1.
std::vector<int> resampled(std::span<const double> weights, int count, double offset);

}  // namespace wayfield

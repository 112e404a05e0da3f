#include "wayfield/core/random.hpp"

#include <cmath>
#include <utility>

namespace wayfield {

Random::Random(std::uint64_t seed, std::uint32_t stream) {
  std::seed_seq words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U), stream};
  engine_.seed(words);
}

/// Marsaglia's polar method, which gives two at a time.
double Random::normal() {
  if (spare_normal_) return *std::exchange(spare_normal_, std::nullopt);
  while (true) {
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double square = x * x + y * y;
    if (square >= 1 || square == 0) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    spare_normal_ = scale * y;
    return scale * x;
  }
}

}  // namespace wayfield

#pragma once

#include <cstdint>
#include <optional>
#include <random>

namespace wayfield {

/// The standard fixes what its engines give, but not its distributions, so those are written here.
class Random {
 public:
  /// Streams of one seed are independent, so that drawing more from one changes no other.
  explicit Random(std::uint64_t seed, std::uint32_t stream = 0);

  /// From 0 up to, but without, 1.
  double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  /// With mean 0 and standard deviation 1.
  double normal();

 private:
  std::mt19937_64 engine_;
  std::optional<double> spare_normal_;
};

}  // namespace wayfield

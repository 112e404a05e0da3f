#pragma once

#include <random>

#include "wayfield/core/geometry.hpp"

namespace wayfield::bench {

/// The standard fixes the engine's numbers but not a distribution's, and a seed must name one map everywhere.
class Draws {
 public:
  explicit Draws(unsigned seed) : engine_(seed) {}

  double between(double low, double high) { return low + (high - low) * std::ldexp(engine_(), -32); }
  Vec2 point_in(const Box& box) { return {between(box.low.x, box.high.x), between(box.low.y, box.high.y)}; }
  double sign() { return between(0, 1) < 0.5 ? -1 : 1; }

 private:
  std::mt19937 engine_;
};

}  // namespace wayfield::bench

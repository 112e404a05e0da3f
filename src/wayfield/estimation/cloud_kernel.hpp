#pragma once

#include "wayfield/estimation/nearness_grid.hpp"

namespace wayfield {

/// Sixteen particles, in a grid's frame. A heading is kept as a unit vector, so that no kernel needs a sine.
struct ParticleBlock {
  static constexpr std::size_t kSize = 16;

  float x[kSize], y[kSize], cos[kSize], sin[kSize];
};

/// A step in each particle's own frame, with errors that differ between particles.
struct NoisyStep {
  Pose2 step;
  double position_error;
  double heading_error;
  const float* noise[3];  ///< Standard normal numbers, one for each particle in each.
};

void move_particles(std::span<ParticleBlock> blocks, const NoisyStep& step);

/// For each particle, the sum of the grid's bytes under the points, which are given in its frame, in cells.
void weigh_particles(std::span<const ParticleBlock> blocks, const NearnessGrid& grid,
                     std::span<const Vec2> points, std::int32_t* sums);

}  // namespace wayfield

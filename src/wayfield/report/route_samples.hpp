#pragma once

#include <vector>

#include "wayfield/core/path.hpp"

namespace wayfield {

/// The path's own points, with more between them: at most `spacing` metres and a small turn apart.
/// Clearance changes along a straight line and during a pivot, so a plot of it needs them.
Path with_samples_between(const Path& path, double spacing);

/// A turn on the spot.
struct Pivot {
  Vec2 position;       ///< m
  double heading = 0;  ///< rad, before the turn
  double turn = 0;     ///< rad, positive to the left
};

std::vector<Pivot> pivots_of(const Path& path);

}  // namespace wayfield

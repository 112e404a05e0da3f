#pragma once

#include "wayfield/estimation/keyframes.hpp"

namespace wayfield {

/// Two keyframes, from two visits to one place.
struct Loop {
  std::size_t from;
  std::size_t to;
};

/// Finds where the robot came back, and bends the keyframes' `poses` to agree.
std::vector<Loop> close_loops(std::span<const Keyframe> keyframes, std::vector<Pose2>& poses,
                              const OnProgress& on_progress);

}  // namespace wayfield

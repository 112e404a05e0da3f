#pragma once

#include "wayfield/estimation/keyframes.hpp"
#include "wayfield/estimation/mapper.hpp"

namespace wayfield {

/// Corrects the keyframes' `poses` with a Rao-Blackwellised particle filter (Grisetti, Stachniss and Burgard
/// 2007). Returns the particles if the options ask for them, with each frame's `sweep` counting keyframes.
std::vector<ParticleFrame> filter_poses(std::span<const Keyframe> keyframes, const MappingOptions& options,
                                        std::vector<Pose2>& poses, const OnProgress& on_progress);

}  // namespace wayfield

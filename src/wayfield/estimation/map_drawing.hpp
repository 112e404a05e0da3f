#pragma once

#include "wayfield/estimation/keyframes.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// The map that the keyframes show from these poses. Throws InputError if it would be too large.
OccupancyGrid draw_map(std::span<const Keyframe> keyframes, std::span<const Pose2> poses, double resolution);

}  // namespace wayfield

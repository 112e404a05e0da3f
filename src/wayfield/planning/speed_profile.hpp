#pragma once

#include "wayfield/core/path.hpp"
#include "wayfield/core/vehicle.hpp"

namespace wayfield {

/// Times a track, given in metres, as fast as all four limits allow. The vehicle is at rest at both ends, in
/// a pivot and where it changes between forward and reverse. Its acceleration is constant from each point to
/// the next, for which points are added along long steps and within pivots.
Path time_track(std::span<const Pose2> track, const MotionLimits& limits);

}  // namespace wayfield

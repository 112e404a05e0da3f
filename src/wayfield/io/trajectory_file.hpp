#pragma once

#include <span>
#include <string>

#include "wayfield/core/motion.hpp"

namespace wayfield {

/// The TUM format, with a line for each pose in the order given: stamp x y z qx qy qz qw.
std::string trajectory_tum(std::span<const TracePoint> trajectory);

}  // namespace wayfield

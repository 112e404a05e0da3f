#pragma once

#include "wayfield/io/recording/lidar_mount.hpp"

namespace wayfield {

/// The scan seen from above, without the beams that a tilt sends into the floor. Its time is left 0.
Sweep sweep_of(const LaserScanBody& laser, const LidarMount& mount);

}  // namespace wayfield

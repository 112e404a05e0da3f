#pragma once

#include "wayfield/io/recording/lidar_mount.hpp"

namespace wayfield {

/// The band to cut clouds to. One that the user chose stands, and the default is lifted clear of the floor.
HeightBand band_for(const LidarMount& mount, const HeightBand& asked);

/// The nearest point within the band in each quarter degree of bearing, anticlockwise. The band is level with
/// the robot, however the lidar is tilted.
Sweep sweep_of(const PointCloudBody& cloud, double stamp, const LidarMount& mount, const HeightBand& band);

}  // namespace wayfield

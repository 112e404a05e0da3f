#include "wayfield/io/recording/laser_sweep.hpp"

namespace wayfield {
namespace {

/// Drivers leave these fields 0, infinite or in the wrong unit.
LidarSetup believable_setup(const LaserScanBody& laser) {
  constexpr double kLongestRange = 1000;  // m
  constexpr double kLongestSweep = 1;     // s
  LidarSetup setup;
  if (laser.max_range > 0 && laser.max_range <= kLongestRange) setup.max_range = laser.max_range;
  if (laser.min_range > 0 && laser.min_range < setup.max_range) setup.min_range = laser.min_range;
  const double duration = laser.beam_interval * (static_cast<double>(laser.scan.ranges.size()) - 1);
  if (std::abs(duration) <= kLongestSweep) setup.beam_interval = laser.beam_interval;
  return setup;
}

/// The height, upward from the lidar, under which a beam has met the floor.
double floor_level(const LidarMount& mount) {
  // Less is a calibration's error, and must cost no distant wall.
  constexpr double kLeastTilt = to_radians(1);
  if (mount.height.value_or(0) == 0 || mount.tilt() < kLeastTilt) return -kInfinity;
  return std::min(0.05, *mount.height / 4) - *mount.height;
}

}  // namespace

Sweep sweep_of(const LaserScanBody& laser, const LidarMount& mount) {
  const Pose3& pose = mount.robot_from_lidar;
  const double floor = floor_level(mount);
  Sweep sweep = sweep_of(laser.scan, believable_setup(laser));
  sweep.origin = pose.planar().position;
  std::size_t kept = 0;
  for (const Beam beam : sweep.beams) {
    const Vec3 end = pose.turned({beam.x, beam.y, 0});
    if (end.z < floor) continue;
    sweep.beams[kept++] = {static_cast<float>(sweep.origin.x + end.x),
                           static_cast<float>(sweep.origin.y + end.y), beam.delay, beam.hit};
  }
  sweep.beams.resize(kept);
  return sweep;
}

}  // namespace wayfield

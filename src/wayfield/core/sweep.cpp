#include "wayfield/core/sweep.hpp"

#include "wayfield/core/error.hpp"

namespace wayfield {

Sweep sweep_of(const Scan& scan, const LidarSetup& lidar) {
  require_within("the number of beams", static_cast<double>(scan.ranges.size()), 0, Sweep::kMaxBeams);
  require_finite("the first beam's angle", scan.first_angle);
  require_finite("the angle between beams", scan.angle_step);
  const double sense = lidar.upside_down ? -1 : 1;
  const Vec2 turn = direction(sense * scan.angle_step);
  Vec2 along = direction(lidar.robot_from_laser.heading + sense * scan.first_angle);

  Sweep sweep{.time = scan.time, .origin = lidar.robot_from_laser.position};
  sweep.beams.reserve(scan.ranges.size());
  for (int beam = 0; beam < std::ssize(scan.ranges); ++beam, along = rotated(along, turn)) {
    const double range = scan.ranges[beam];
    if (!(range > 0 && range >= lidar.min_range)) continue;
    const Vec2 end = sweep.origin + std::min(range, lidar.max_range) * along;
    sweep.beams.push_back({static_cast<float>(end.x), static_cast<float>(end.y),
                           static_cast<float>(beam * lidar.beam_interval), range < lidar.max_range});
  }
  return sweep;
}

}  // namespace wayfield

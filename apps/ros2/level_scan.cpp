#include "ros2/level_scan.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/estimation/scan_shape.hpp"
#include "wayfield/io/recording/cloud_sweep.hpp"
#include "wayfield/io/recording/laser_sweep.hpp"

namespace wayfield::ros2 {
namespace {

constexpr float kUnmeasured = std::numeric_limits<float>::quiet_NaN();

bool is_measured(float range) { return !std::isnan(range); }

/// The nearest beam on each of `count` even bearings about `middle`.
Scan binned(Sweep sweep, const ScanSetting& setting, double middle, double step, std::size_t count) {
  // Before the motion is taken out, as the hull moves with the lidar.
  const Footprint& hull = setting.vehicle.footprint;
  std::erase_if(sweep.beams, [&](const Beam& beam) {
    return squared_norm(beam.end()) <= squared(hull.enclosing_radius()) && hull.distance_to(beam.end()) == 0;
  });
  float last_delay = 0;
  for (const Beam& beam : sweep.beams) last_delay = std::max(last_delay, beam.delay);
  for (Beam& beam : sweep.beams) beam.delay -= last_delay;

  const double half = static_cast<double>(count - 1) / 2;
  Scan scan{setting.stamp + last_delay, middle - half * step, step, std::vector(count, kUnmeasured)};
  for (const Beam& beam : straightened(sweep, {{setting.twist.speed, 0}, setting.twist.turn_rate})) {
    const Vec2 ray = beam.end() - sweep.origin;
    const double bin = std::floor(wrapped(heading_of(ray) - middle) / step + half + 0.5);
    if (!(bin >= 0 && bin <= 2 * half)) continue;
    float& range = scan.ranges[static_cast<std::size_t>(bin)];
    range = std::fmin(range, static_cast<float>(beam.hit ? norm(ray) : kInfinity));
  }
  return scan;
}

void require_enough(const Scan& scan, double bearings) {
  const auto measured = static_cast<double>(std::ranges::count_if(scan.ranges, is_measured));
  if (measured < 2 || 4 * measured < bearings)
    throw InputError("under a quarter of its bearings measure anything");
}

}  // namespace

Scan level_scan(const LaserScanBody& laser, const ScanSetting& setting) {
  constexpr double kSteepest = to_radians(60);
  const Scan& raw = laser.scan;
  const double range = setting.vehicle.lidar->range;
  require_within("the number of beams", static_cast<double>(raw.ranges.size()), 2, Sweep::kMaxBeams);
  require_within("the angle between beams", std::abs(raw.angle_step), 1e-5, 1);
  if (setting.mount.tilt() > kSteepest) throw InputError("tf tilts the lidar by more than 60°");
  // Or ground that it cannot see would count as clear.
  if (laser.max_range > 0 && laser.max_range < 0.99 * range) {
    throw InputError(fmt::format("its range_max is {:g} m, so the vehicle's lidar.range may not be {:g}",
                                 laser.max_range, range));
  }
  const Vec2 middle = direction((raw.first_angle + raw.angle_of(raw.ranges.size() - 1)) / 2);
  const Vec3 ahead = setting.mount.robot_from_lidar.turned({middle.x, middle.y, 0});
  // REP 117: minus infinity is something too near to measure.
  LaserScanBody with_near = laser;
  std::ranges::replace(with_near.scan.ranges, -std::numeric_limits<float>::infinity(),
                       static_cast<float>(1.01 * laser.min_range));
  Scan scan = binned(sweep_of(with_near, setting.mount), setting, heading_of({ahead.x, ahead.y}),
                     std::abs(raw.angle_step), raw.ranges.size());
  require_enough(scan, static_cast<double>(scan.ranges.size()));
  return scan;
}

Scan level_scan(const PointCloudBody& cloud, const HeightBand& band, const ScanSetting& setting) {
  constexpr double kFinestStep = to_radians(0.25);  // What a cloud is cut to.
  const Lidar& lidar = *setting.vehicle.lidar;
  const auto count = static_cast<std::size_t>(
      std::ceil(2 * kPi / std::max(lidar.field_of_view / lidar.beams, kFinestStep) - 1e-6));
  const double step = 2 * kPi / static_cast<double>(count);
  const auto slice = [&](const HeightBand& heights) {
    // Half a step off, so that the bins are centred on round angles.
    return binned(sweep_of(cloud, setting.stamp, setting.mount, heights), setting, step / 2, step, count);
  };
  Scan scan = slice(band_for(setting.mount, band));
  const Scan at_any_height = slice({-kInfinity, kInfinity});
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_measured(scan.ranges[i]) && is_measured(at_any_height.ranges[i]))
      scan.ranges[i] = std::numeric_limits<float>::infinity();
  }
  require_enough(scan, lidar.field_of_view / step);

  // A depth camera sees only a sector.
  std::vector<float>& ranges = scan.ranges;
  while (!is_measured(ranges.back())) ranges.pop_back();
  const auto first = std::ranges::find_if(ranges, is_measured);
  scan.first_angle = scan.angle_of(first - ranges.begin());
  ranges.erase(ranges.begin(), first);
  return scan;
}

}  // namespace wayfield::ros2

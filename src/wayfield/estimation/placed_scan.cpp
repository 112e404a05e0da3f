#include "wayfield/estimation/placed_scan.hpp"

namespace wayfield {

PlacedScan::PlacedScan(Scan scan, const Pose2& map_from_laser, const Lidar& lidar)
    : scan_(std::move(scan)),
      pose_(map_from_laser),
      to_middle_beam_(
          direction(-pose_.heading - (scan_.angle_of(0) + scan_.angle_of(scan_.ranges.size() - 1)) / 2)),
      lidar_(lidar) {
  for (float& range : scan_.ranges) {
    if (range <= 0) range = std::numeric_limits<float>::quiet_NaN();
    if (range > lidar.range) range = std::numeric_limits<float>::infinity();
  }
  const Vec2 turn = direction(scan_.angle_step);
  Vec2 along = direction(pose_.heading + scan_.first_angle);
  hits_.reserve(scan_.ranges.size());
  for (int beam = 0; beam < std::ssize(scan_.ranges); ++beam, along = rotated(along, turn)) {
    if (!std::isfinite(scan_.ranges[beam])) continue;
    const double range = smoothed_range(beam);
    hits_.push_back({pose_.position + range * along, range});
  }
}

/// Takes beams in pairs, so that a slanted surface is not moved, and none from another surface.
double PlacedScan::smoothed_range(int beam) const {
  constexpr int kMostPairs = 3;
  const double own = scan_.ranges[beam];
  double sum = own;
  int count = 1;
  for (int apart = 1; apart <= std::min(kMostPairs, beam) && beam + apart < std::ssize(scan_.ranges);
       ++apart) {
    const double before = scan_.ranges[beam - apart];
    const double after = scan_.ranges[beam + apart];
    const double allowed = 5 * lidar_.noise;
    if (apart * beam_gap(own) > 2 * lidar_.noise ||
        !(std::abs(before - own) < allowed && std::abs(after - own) < allowed))
      break;
    sum += before + after;
    count += 2;
  }
  return sum / count;
}

std::optional<double> PlacedScan::depth_beyond(Vec2 point, double width) const {
  const Vec2 local = rotated(point - pose_.position, to_middle_beam_);
  const double range = norm(local);
  const auto last_beam = static_cast<double>(scan_.ranges.size() - 1);
  const double beam = heading_of(local) / scan_.angle_step + last_beam / 2;
  if (range > lidar_.range || !(beam >= -0.5 && beam <= last_beam + 0.5)) return std::nullopt;
  const double spread = std::min(width / std::max(beam_gap(range), 1e-9), last_beam / 8);
  auto first = static_cast<int>(std::max(beam - spread, 0.0));
  auto last = static_cast<int>(std::min(beam + spread + 1, last_beam));
  // A beam that was lost may be the very one that would have hit, so the next one out answers for it.
  constexpr int kMostLost = 4;
  for (int lost = 0; lost < kMostLost && first > 0 && std::isnan(scan_.ranges[first]); ++lost) --first;
  for (int lost = 0; lost < kMostLost && last < last_beam && std::isnan(scan_.ranges[last]); ++lost) ++last;
  std::optional<double> shortest;
  for (int i = first; i <= last; ++i) {
    if (!std::isnan(scan_.ranges[i]))
      shortest = std::min<double>(shortest.value_or(lidar_.range), scan_.ranges[i]);
  }
  return shortest ? std::optional(*shortest - range) : std::nullopt;
}

bool PlacedScan::saw_through(Vec2 point) const {
  const double range = distance(point, pose_.position);
  return depth_beyond(point, error_at(range) - 2 * lidar_.noise + beam_gap(range)).value_or(0) >
         1.5 * error_at(range);
}

}  // namespace wayfield

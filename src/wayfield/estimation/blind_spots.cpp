#include "wayfield/estimation/blind_spots.hpp"

#include <utility>

namespace wayfield {
namespace {

constexpr double kDrift = to_radians(3);  // rad/s; of the bearing of a mover that curves in
/// s to turn away, after a late scan has shown the mover and a few more have shown its course.
constexpr double kTimeToAvoid = 6.5;

/// Like the cover in size and speed, on a collision course, and as near as it could have come.
std::optional<CurveTrack> phantom_behind(const CurveTrack& cover, Vec2 outward, double blind_time,
                                         const PlacedScan& scan, Vec2 velocity) {
  const double across = cross(outward, velocity);
  const double inward = squared_norm(cover.velocity) - squared(across);
  if (inward <= 0) return std::nullopt;
  const double closing = std::sqrt(inward) + dot(outward, velocity);
  const double range = std::max(scan.max_range() + cover.radius - closing * blind_time,
                                distance(cover.position, scan.origin()) + cover.radius / 3);
  if (range - cover.radius > kTimeToAvoid * closing) return std::nullopt;
  const double now = scan.time();
  return CurveTrack{
      scan.origin() + range * outward, velocity - closing * outward, 0, cover.radius, now, now, now};
}

}  // namespace

std::vector<CurveTrack> BlindSpots::update(const PlacedScan& scan, Vec2 velocity,
                                           std::span<const CurveTrack> movers) {
  constexpr double kStep = 2 * kPi / kBearings;
  const double elapsed = std::min(scan.time() - std::exchange(time_, scan.time()), 2.0);
  const std::array<double, kBearings> before = std::exchange(blind_times_, {});
  const int drift = static_cast<int>(std::ceil(kDrift * elapsed / kStep - 0.5));
  const auto index_of = [](int bearing) { return (bearing + 2 * kBearings) % kBearings; };

  std::vector<CurveTrack> phantoms;
  for (const CurveTrack& cover : movers) {
    const Vec2 offset = cover.position - scan.origin();
    if (norm(offset) > scan.max_range() || scan.time() - cover.last_seen > 1) continue;
    // The hidden one has a width too, so not all of the shadow can hold it.
    const double half_angle =
        std::asin(std::min(cover.radius / norm(offset), 1.0)) - 0.7 * cover.radius / scan.max_range();
    const int middle = static_cast<int>(std::lround(heading_of(offset) / kStep));
    const int half = static_cast<int>(half_angle / kStep);
    double longest = 0;
    int blindest = middle;
    for (int bearing = middle - half; bearing <= middle + half; ++bearing) {
      double& blind = blind_times_[index_of(bearing)];
      for (int from = bearing - drift; from <= bearing + drift; ++from)
        blind = std::max(blind, before[index_of(from)] + elapsed);
      if (blind > longest || (blind == longest && bearing <= middle)) blindest = bearing;
      longest = std::max(longest, blind);
    }
    if (const auto phantom = phantom_behind(cover, direction(blindest * kStep), longest, scan, velocity))
      phantoms.push_back(*phantom);
  }
  return phantoms;
}

}  // namespace wayfield

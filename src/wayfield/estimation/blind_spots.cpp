#include "wayfield/estimation/blind_spots.hpp"

#include <utility>

namespace wayfield {
namespace {

constexpr double kDrift = to_radians(3);  // rad/s; of the bearing of a mover that curves in
/// s to turn away, after a few scans have shown the mover's course.
constexpr double kTimeToAvoid = 6;
/// s; a mover that closes from the side is escaped only by a much longer turn.
constexpr double kMoreFromAbeam = 3;
constexpr double kNeverSeen = 100;    // s; more than any mover needs to close in
constexpr double kLongestHidden = 2;  // s that a cover counts, though something else now hides it

/// Like the cover in size and speed, and as near as it could have come on a collision course.
std::optional<Phantom> phantom_behind(const CurveTrack& cover, Vec2 outward, double blind_time,
                                      const PlacedScan& scan, Vec2 velocity) {
  const double across = cross(outward, velocity);
  const double inward = squared(cover.likely_speed()) - squared(across);
  if (inward <= 0) return std::nullopt;
  const double closing = std::sqrt(inward) + dot(outward, velocity);
  const double range = std::max(scan.max_range() + cover.radius - closing * blind_time,
                                distance(cover.position, scan.origin()) + cover.radius / 3);
  return Phantom{scan.origin() + range * outward, scan.time(), cover.likely_speed(), cover.radius};
}

}  // namespace

std::optional<CurveTrack> Phantom::threat_to(Vec2 place, Vec2 velocity, double now, double sooner) const {
  // They meet after the least t for which |offset + velocity t| = gone + speed t.
  const Vec2 offset = place - position;
  const double gone = speed * (now - time);
  const double constant = squared_norm(offset) - squared(gone);
  const double linear = speed * gone - dot(offset, velocity);
  const double root = std::sqrt(squared(linear) - (squared_norm(velocity) - squared(speed)) * constant);
  if (!(constant > 0 && linear + root > 0)) return std::nullopt;
  const double until = constant / (linear + root);
  const Vec2 course = unit(offset + until * velocity);
  const Vec2 reached = position + gone * course;
  const double needed = kTimeToAvoid + kMoreFromAbeam * squared(cross(unit(velocity), unit(offset)));
  if (until * (1 - radius / distance(reached, place)) > needed + sooner) return std::nullopt;
  return CurveTrack{reached, speed * course, 0, radius, now, now, now};
}

BlindSpots::BlindSpots() { blind_times_.fill(kNeverSeen); }

BlindSpots::Shadow BlindSpots::cast_shadow(Vec2 centre, double radius, const PlacedScan& scan,
                                           const BlindTimes& before, double elapsed) {
  constexpr double kStep = 2 * kPi / kBearings;
  const auto index_of = [](int bearing) { return (bearing + 2 * kBearings) % kBearings; };
  const Vec2 offset = centre - scan.origin();
  // The hidden one has a width too, so not all of the shadow can hold it.
  const double half_angle = std::asin(std::min(radius / norm(offset), 1.0)) - 0.7 * radius / scan.max_range();
  const int middle = static_cast<int>(std::lround(heading_of(offset) / kStep));
  const int half = static_cast<int>(half_angle / kStep);
  const int drift = static_cast<int>(std::ceil(kDrift * elapsed / kStep - 0.5));
  double longest = 0;
  int blindest = middle;
  for (int bearing = middle - half; bearing <= middle + half; ++bearing) {
    double& blind = blind_times_[index_of(bearing)];
    for (int from = bearing - drift; from <= bearing + drift; ++from)
      blind = std::max(blind, before[index_of(from)] + elapsed);
    if (blind > longest || (blind == longest && bearing <= middle)) blindest = bearing;
    longest = std::max(longest, blind);
  }
  return {direction(blindest * kStep), longest};
}

std::vector<Phantom> BlindSpots::update(const PlacedScan& scan, Vec2 velocity,
                                        std::span<const CurveTrack> movers,
                                        std::span<const Mover> newcomers) {
  const double elapsed = std::min(scan.time() - std::exchange(time_, scan.time()), kTimeToAvoid);
  const BlindTimes before = std::exchange(blind_times_, {});
  std::vector<Phantom> phantoms;
  for (const CurveTrack& cover : movers) {
    const double range = distance(cover.position, scan.origin());
    if (range > scan.max_range() || scan.time() - cover.last_seen > kLongestHidden) continue;
    if (!known_ || cover.radius_spread() < 1) known_ = cover;
    const auto [outward, blind_time] = cast_shadow(cover.position, cover.radius, scan, before, elapsed);
    if (const auto phantom = phantom_behind(cover, outward, blind_time, scan, velocity))
      phantoms.push_back(*phantom);
  }
  for (const Mover& thing : newcomers) {
    // If it proves to move, it has hidden what is behind it all along.
    cast_shadow(thing.position, thing.radius, scan, before, elapsed);
    if (!known_) continue;
    const Vec2 further = std::max(known_->radius - thing.radius, 0.0) * unit(thing.position - scan.origin());
    phantoms.push_back({thing.position + further, scan.time(), known_->likely_speed(), known_->radius});
  }
  return phantoms;
}

}  // namespace wayfield

#include "wayfield/maps/path_checker.hpp"

#include "wayfield/maps/clearance.hpp"

namespace wayfield {
namespace {

// In cells. It keeps a point off seams and corners, and is well above the precision of a polygon's sweep.
constexpr double kLeastStandoff = 0.01;

bool is_drivable(const Pose2& from, const Pose2& to) {
  constexpr double kMaxBend = to_radians(20);
  constexpr double kMaxSlip = 0.1;
  const Vec2 step = to.position - from.position;
  const double turn = wrapped(to.heading - from.heading);
  if (step == Vec2{}) return std::isfinite(turn);
  const double sideways = cross(direction(from.heading + turn / 2), step);
  return std::abs(turn) <= kMaxBend && squared(sideways) <= squared(kMaxSlip) * squared_norm(step);
}

}  // namespace

PathChecker::PathChecker(const DistanceField& field, Footprint hull, double clearance)
    : field_(&field),
      hull_(std::move(hull)),
      clearance_(std::max(clearance, least_radius() - hull_.enclosing_radius())) {}

double PathChecker::least_radius() const {
  const double radius = hull_.enclosing_radius();
  return hull_.is_round() ? std::max(radius, kLeastStandoff) : radius + kLeastStandoff;
}

double PathChecker::min_clearance(std::span<const Pose2> track, double limit) const {
  // A bound from a few poses spares measuring every step of an approach to the tightest place.
  for (std::size_t i = 0; i < track.size(); i += 16)
    limit = swept_clearance(*field_, hull_, track[i], track[i], limit);
  for (std::size_t i = 1; i < track.size() && !collides(limit); ++i) {
    limit = swept_clearance(*field_, hull_, track[i - 1], track[i], limit);
  }
  return limit;
}

bool PathChecker::collides(double clearance) const {
  const bool disc = hull_.is_round() && hull_.enclosing_radius() > kLeastStandoff;
  return disc ? clearance < -kDistanceTolerance : clearance <= 0;
}

bool PathChecker::keeps_clearance(const Pose2& from, const Pose2& to) const {
  if (is_clear(*field_, {from.position, to.position}, safe_radius())) return true;
  return !hull_.is_round() &&
         swept_clearance(*field_, hull_, from, to, clearance_) >= clearance_ - kDistanceTolerance;
}

std::optional<std::size_t> PathChecker::find_fault(std::span<const Pose2> track) const {
  const auto is_inside = [&](std::size_t i) { return !keeps_clearance(track[i], track[i]); };
  std::size_t first_out = 0;
  while (first_out < track.size() && is_inside(first_out)) ++first_out;
  std::size_t last_out = track.size() - 1;
  while (last_out > first_out && is_inside(last_out)) --last_out;

  for (std::size_t i = 0; i + 1 < track.size(); ++i) {
    if (!is_drivable(track[i], track[i + 1])) return i;
    const bool safe = i >= first_out && i < last_out
                          ? keeps_clearance(track[i], track[i + 1])
                          : !collides(swept_clearance(*field_, hull_, track[i], track[i + 1], clearance_));
    if (!safe) return i;
  }
  return std::nullopt;
}

}  // namespace wayfield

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

PathChecker::Place PathChecker::first_place_out(std::span<const Pose2> track, bool from_end) const {
  constexpr double kStride = 0.5;
  const std::size_t last = track.size() - 1;
  for (std::size_t i = 0; i < last; ++i) {
    const Pose2& from = track[from_end ? last - i : i];
    const Pose2& to = track[from_end ? last - i - 1 : i + 1];
    // Bounded, as a step may be of any length or none.
    const double length = std::min(distance(from.position, to.position), 2.0 * OccupancyGrid::kMaxSide);
    const int parts = length > kStride ? static_cast<int>(length / kStride) : 1;
    for (int part = 0; part < parts; ++part) {
      const double share = static_cast<double>(part) / parts;
      const Pose2 pose = part == 0 ? from : interpolated(from, to, share);
      const double steps = static_cast<double>(i) + share;
      if (keeps_clearance(pose, pose)) return {from_end ? static_cast<double>(last) - steps : steps, pose};
    }
  }
  return from_end ? Place{0, track.front()} : Place{static_cast<double>(last), track.back()};
}

std::optional<std::size_t> PathChecker::find_fault(std::span<const Pose2> track) const {
  const Place first_out = first_place_out(track, false);
  const Place last_out = first_place_out(track, true);
  for (std::size_t i = 0; i + 1 < track.size(); ++i) {
    if (!is_drivable(track[i], track[i + 1])) return i;
    const auto step = static_cast<double>(i);
    const bool starts_inside = step < first_out.steps;
    const bool ends_inside = step + 1 > last_out.steps;
    if ((starts_inside || ends_inside) &&
        collides(swept_clearance(*field_, hull_, track[i], track[i + 1], clearance_)))
      return i;
    const bool partly_out = std::max(step, first_out.steps) < std::min(step + 1, last_out.steps);
    if (partly_out && !keeps_clearance(starts_inside ? first_out.pose : track[i],
                                       ends_inside ? last_out.pose : track[i + 1])) {
      return i;
    }
  }
  return std::nullopt;
}

}  // namespace wayfield

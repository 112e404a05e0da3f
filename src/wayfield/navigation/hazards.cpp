#include "wayfield/navigation/hazards.hpp"

#include <utility>

namespace wayfield {

HazardFinder::HazardFinder(const GroundVehicle& vehicle)
    : hull_(vehicle.footprint),
      mover_clearance_(vehicle.clearance),
      spare_(vehicle.lidar.value_or(Lidar{}).noise + 0.01),
      view_cosine_(std::cos(vehicle.lidar.value_or(Lidar{}).field_of_view / 2)) {}

double HazardFinder::keep_from_fixed(double nearest, double clearance, bool is_stuck) {
  const double swing = hull_.enclosing_radius() - hull_.inscribed_radius();
  const double no_closer = nearest - 1e-4;
  // Noise may take most of the spare. Past that there is a floor, or the vehicle could creep on to contact.
  const double floor = clearance + spare_ / 2;
  if (nearest >= clearance + spare_ + swing / 2) inside_.reset();
  const bool starting = !std::exchange(started_, true);
  // Room is given up only where the clearance is lost already, and never for what may be noise.
  if (!inside_ && ((starting && nearest < floor) || (is_stuck && nearest < clearance - spare_)))
    inside_ = Inside{nearest, swing / 4};
  if (inside_ && is_stuck) inside_->given_up = swing;
  if (!inside_) return is_stuck ? floor : std::clamp(no_closer, floor, clearance + spare_);
  const double least = std::min(std::max(inside_->had - inside_->given_up - spare_, 2 * spare_), floor);
  return is_stuck ? std::min(least, no_closer) : least;
}

std::vector<Hazard> HazardFinder::find(const Surroundings& surroundings, std::span<const Mover> movers,
                                       const Dwa& dwa, const Motion& next, double clearance, bool is_stuck) {
  const Vec2 unturn = direction(-next.pose.heading);
  const auto local = [&](Vec2 point) { return rotated(point - next.pose.position, unturn); };
  // A shunt is planned further ahead than a stop.
  const double reach = dwa.reach(next.twist) + dwa.comfort() + (is_stuck ? 3 * hull_.enclosing_radius() : 0);

  std::vector<Hazard> hazards;
  double nearest = kInfinity;
  for (const Vec2 point : surroundings.fixed_near(next.pose.position, reach + clearance + spare_)) {
    hazards.push_back({local(point)});
    if (norm(hazards.back().position) - hull_.enclosing_radius() >= nearest) continue;
    nearest = std::min(nearest, hull_.distance_to(hazards.back().position));
  }
  const double keep = keep_from_fixed(nearest, clearance, is_stuck);
  for (Hazard& hazard : hazards) {
    // The pose has drifted since what is now out of view was marked.
    const bool is_in_view = hazard.position.x >= view_cosine_ * norm(hazard.position);
    hazard.keep = is_in_view || inside_ ? keep : keep + spare_ / 2;
    // From what is nearer than that already, it may still move away.
    if (norm(hazard.position) < hull_.enclosing_radius() + hazard.keep)
      hazard.keep = std::min(hazard.keep, std::max(hull_.distance_to(hazard.position) - 1e-5, 0.0));
  }

  // A slip of the pose can make a fixed thing seem to move, so nothing in view is ever driven into.
  for (const Vec2 point : surroundings.mover_hits()) {
    if (distance(point, next.pose.position) < reach)
      hazards.push_back({local(point), std::min(keep, 3 * spare_)});
  }

  for (const Vec2 point : surroundings.unseen_near(next.pose.position, reach)) {
    if (hull_.distance_to(local(point)) > 0) hazards.push_back({local(point)});
  }

  // Braking is no help against a mover behind.
  const double gear = next.twist.speed < 0 ? -1 : 1;
  for (const Mover& mover : movers) {
    const Vec2 position = local(mover.position);
    if (gear * position.x <= 0) continue;
    hazards.push_back(
        {position, mover.radius + mover_clearance_ + 2 * spare_, rotated(mover.velocity, unturn)});
  }
  return hazards;
}

}  // namespace wayfield

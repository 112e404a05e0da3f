#include "wayfield/navigation/hazards.hpp"

namespace wayfield {

std::vector<Hazard> hazards_for(const Surroundings& surroundings, std::span<const Mover> movers,
                                const Dwa& dwa, const GroundVehicle& vehicle, const Motion& next,
                                double clearance) {
  const Footprint& hull = vehicle.footprint;
  const Vec2 unturn = direction(-next.pose.heading);
  const auto local = [&](Vec2 point) { return rotated(point - next.pose.position, unturn); };
  // For what is left of the noise in the ranges and in the pose.
  const double spare = vehicle.lidar.value_or(Lidar{}).noise + 0.01;
  const double reach = dwa.reach(next.twist) + dwa.comfort();
  const auto [fixed, unseen] = surroundings.near(next.pose.position, reach + clearance + spare, reach);

  std::vector<Hazard> hazards;
  hazards.reserve(fixed.size() + unseen.size() + movers.size());
  double keep = clearance + spare;
  for (const Vec2 point : fixed) {
    hazards.push_back({local(point)});
    if (norm(hazards.back().position) > hull.enclosing_radius() + keep) continue;
    keep = std::min(keep, hull.distance_to(hazards.back().position) - 1e-4);
  }
  for (Hazard& hazard : hazards) hazard.keep = keep;

  for (const Vec2 point : unseen) {
    if (hull.distance_to(local(point)) > 0) hazards.push_back({local(point)});
  }

  // Braking is no help against a mover behind.
  const double gear = next.twist.speed < 0 ? -1 : 1;
  for (const Mover& mover : movers) {
    const Vec2 position = local(mover.position);
    if (gear * position.x <= 0) continue;
    hazards.push_back(
        {position, mover.radius + vehicle.clearance + 2 * spare, rotated(mover.velocity, unturn)});
  }
  return hazards;
}

}  // namespace wayfield

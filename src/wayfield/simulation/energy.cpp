#include "wayfield/simulation/energy.hpp"

namespace wayfield {

double energy_of_step(const EnergyModel& model, const Footprint& hull, const Motion& from, const Motion& to,
                      double duration) {
  const double weight = model.mass * kGravity;
  const double rolling = model.rolling_resistance * weight * distance(from.pose.position, to.pose.position);

  // Evenly loaded tracks skid about their middle, at a mean lever of a quarter of their length.
  const Box bounds = bounds_of(hull.corners());
  const double length = hull.is_round() ? 2 * hull.enclosing_radius() : bounds.high.x - bounds.low.x;
  const double turn = std::abs(wrapped(to.pose.heading - from.pose.heading));
  const double skidding = model.turning_resistance * weight * length / 4 * turn;

  // The vehicle spins as a uniform disc as wide as it is long.
  const auto kinetic = [&](Twist twist) {
    return model.mass / 2 * (squared(twist.speed) + squared(length * twist.turn_rate) / 8);
  };
  const double speeding_up = std::max(kinetic(to.twist) - kinetic(from.twist), 0.0);
  return (rolling + skidding + speeding_up) / model.efficiency + model.idle_power * duration;
}

}  // namespace wayfield

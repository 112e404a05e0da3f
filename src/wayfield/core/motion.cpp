#include "wayfield/core/motion.hpp"

namespace wayfield {

Motion advanced(const Motion& motion, Twist command, const MotionLimits& limits, double duration) {
  constexpr double kLongestStep = 0.0125;  // s
  const int steps = std::max(1, static_cast<int>(std::ceil(duration / kLongestStep)));
  const double step = duration / steps;
  const auto approach = [&](double value, double target, double limit, double rate) {
    return value + std::clamp(std::clamp(target, -limit, limit) - value, -rate * step, rate * step);
  };
  Motion result = motion;
  for (int i = 0; i < steps; ++i) {
    const Twist before = result.twist;
    result.twist = {
        approach(before.speed, command.speed, limits.max_speed, limits.max_acceleration),
        approach(before.turn_rate, command.turn_rate, limits.max_turn_rate, limits.max_turn_acceleration)};
    const double turn = step * (before.turn_rate + result.twist.turn_rate) / 2;
    const double length = step * (before.speed + result.twist.speed) / 2;
    result.pose = {result.pose.position + length * direction(result.pose.heading + turn / 2),
                   wrapped(result.pose.heading + turn)};
  }
  return result;
}

}  // namespace wayfield

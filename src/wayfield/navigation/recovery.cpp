#include "wayfield/navigation/recovery.hpp"

namespace wayfield {

Recovery::Recovery(const GroundVehicle& vehicle, double period)
    : limits_(vehicle.limits),
      size_(std::max(vehicle.footprint.enclosing_radius(), 0.1)),
      longest_standstill_(std::max(0.5, 4 * period)) {}

bool Recovery::is_at_rest(Twist twist) const {
  return std::abs(twist.speed) < 0.03 * limits_.max_speed &&
         std::abs(twist.turn_rate) < 0.05 * limits_.max_turn_rate;
}

void Recovery::watch(const Motion& motion, std::span<const Hazard> hazards, double time) {
  const Vec2 position = motion.pose.position;
  if (!anchor_) excuse(time);
  if (!anchor_ || distance(position, *anchor_) > size_ / 3) {
    anchor_ = position;
    last_progress_ = time;
  }
  if (!is_at_rest(motion.twist)) last_motion_ = time;
  if (distance(position, stuck_at_) > 6 * size_) attempts_ = 0;

  const double time_to_turn_round =
      kPi / limits_.max_turn_rate + 2 * limits_.max_turn_rate / limits_.max_turn_acceleration;
  const double patience = time_to_turn_round + 2 * longest_standstill_ + size_ / limits_.max_speed +
                          std::sqrt(size_ / limits_.max_acceleration);
  if (shunt_ || (time - last_motion_ < longest_standstill_ && time - last_progress_ < patience)) return;

  // Away from what is most in the way of a pivot. If that has not helped, the other way, and then further.
  const auto nearest = std::ranges::min_element(
      hazards, {}, [](const Hazard& hazard) { return norm(hazard.position) - hazard.keep; });
  const bool blocked_ahead = nearest != hazards.end() && nearest->position.x > 0;
  const bool backward = blocked_ahead != (attempts_ % 3 == 2);
  if (attempts_ == 0) stuck_at_ = position;
  shunt_ = Shunt{position, (backward ? -size_ : size_) * std::min(0.6 + 0.4 * attempts_, 3.0)};
  ++attempts_;
  excuse(time);
}

std::optional<Twist> Recovery::shunt(const Motion& motion, double time) {
  if (!shunt_) return std::nullopt;
  last_progress_ = time;
  const bool done = distance(motion.pose.position, shunt_->start) >= std::abs(shunt_->length);
  if (done || time - last_motion_ >= longest_standstill_) {
    shunt_.reset();
    excuse(time);
    return Twist{};
  }
  const double speed = std::min(limits_.max_speed / 3, std::sqrt(limits_.max_acceleration * size_ / 2));
  return Twist{std::copysign(speed, shunt_->length), 0};
}

}  // namespace wayfield

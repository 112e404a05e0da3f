#include "wayfield/navigation/recovery.hpp"

#include "wayfield/control/route_follower.hpp"

namespace wayfield {

Recovery::Recovery(const GroundVehicle& vehicle, double period)
    : hull_(vehicle.footprint),
      limits_(vehicle.limits),
      period_(period),
      size_(std::max(vehicle.footprint.enclosing_radius(), 0.1)),
      longest_standstill_(std::max(0.5, 4 * period)) {}

bool Recovery::is_at_rest(Twist twist) const {
  return std::abs(twist.speed) < 0.03 * limits_.max_speed &&
         std::abs(twist.turn_rate) < 0.05 * limits_.max_turn_rate;
}

void Recovery::watch(const Motion& motion, double time) {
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
  if (start_ || (time - last_motion_ < longest_standstill_ && time - last_progress_ < patience)) return;
  if (attempts_++ == 0) stuck_at_ = position;
  start_ = motion.pose;
  shunt_.reset();
  excuse(time);
}

/// With no sure way, away from what is nearest. If that has not helped, the other way, and then further.
Shunt Recovery::choose(std::span<const Hazard> hazards) {
  // One that has left the vehicle where it was would do so again, and does not count as an attempt.
  const bool has_failed = searched_at_ && distance(*searched_at_, start_->position) < size_ / 3;
  if (has_failed) attempts_ = std::max(attempts_ - 1, 1);
  const std::optional<Shunt> sure = has_failed ? std::nullopt : shunt_to_room(hull_, hazards);
  searched_at_ = sure ? std::optional(start_->position) : std::nullopt;
  if (sure) return *sure;
  const auto nearest = std::ranges::min_element(
      hazards, {}, [](const Hazard& hazard) { return norm(hazard.position) - hazard.keep; });
  const bool blocked_ahead = nearest != hazards.end() && nearest->position.x > 0;
  const bool backward = blocked_ahead != (attempts_ % 3 == 0);
  return {0, (backward ? -size_ : size_) * std::min(0.2 + 0.4 * attempts_, 3.0)};
}

std::optional<Twist> Recovery::shunt(const Motion& motion, std::span<const Hazard> hazards, double time) {
  if (!start_) return std::nullopt;
  if (!shunt_) shunt_ = choose(hazards);
  last_progress_ = time;
  const double left = std::abs(shunt_->length) - distance(motion.pose.position, start_->position);
  if (left <= 0 || time - last_motion_ >= longest_standstill_) {
    start_.reset();
    excuse(time);
    return Twist{};
  }
  if (shunt_->turn != 0) {
    const double turn = wrapped(start_->heading + shunt_->turn - motion.pose.heading);
    const double rate = speed_to_stop_within(std::abs(turn) / 2, limits_.max_turn_acceleration, period_);
    if (std::abs(turn) > to_radians(1)) return Twist{0, std::copysign(rate, turn)};
    if (!is_at_rest(motion.twist)) return Twist{};
    shunt_->turn = 0;
  }
  const double speed = std::sqrt(limits_.max_acceleration * std::min(size_, left + size_ / 10) / 2);
  return Twist{std::copysign(std::min(speed, limits_.max_speed / 3), shunt_->length), 0};
}

}  // namespace wayfield

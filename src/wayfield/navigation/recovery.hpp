#pragma once

#include "wayfield/navigation/shunt.hpp"

namespace wayfield {

/// Notices a vehicle that gets nowhere, and shunts it to where it has room to turn.
class Recovery {
 public:
  Recovery(const GroundVehicle& vehicle, double period);

  /// Call it each cycle in which the vehicle ought to be moving. Starts a shunt if it has not been.
  void watch(const Motion& motion, double time);
  /// Call it each cycle in which the vehicle has good reason to stand.
  void excuse(double time) { last_progress_ = last_motion_ = time; }

  /// The command of a shunt that is under way. The call that ends one returns a stop.
  std::optional<Twist> shunt(const Motion& motion, std::span<const Hazard> hazards, double time);
  [[nodiscard]] bool is_shunting() const { return start_.has_value(); }
  /// Since the vehicle last got well away from where it stuck.
  [[nodiscard]] int attempts() const { return attempts_; }

 private:
  [[nodiscard]] bool is_at_rest(Twist twist) const;
  Shunt choose(std::span<const Hazard> hazards);

  Footprint hull_;
  MotionLimits limits_;
  double period_;
  double size_;
  double longest_standstill_;
  std::optional<Vec2> anchor_;
  double last_progress_ = 0;
  double last_motion_ = 0;
  Vec2 stuck_at_;
  int attempts_ = 0;
  std::optional<Pose2> start_;  ///< Of the shunt that is under way.
  std::optional<Shunt> shunt_;
  std::optional<Vec2> searched_at_;  ///< Where the last shunt began, if a search found it.
};

}  // namespace wayfield

#pragma once

#include "wayfield/core/vehicle.hpp"

namespace wayfield {

/// How a differential or tracked base moves, or is told to.
struct Twist {
  double speed = 0;      ///< m/s; negative in reverse
  double turn_rate = 0;  ///< rad/s, anticlockwise

  friend bool operator==(Twist, Twist) = default;
};

struct Motion {
  Pose2 pose;
  Twist twist;
};

struct TracePoint {
  double time = 0;  ///< s
  Pose2 pose;
};

/// Where a base is after `duration` under a command. Its speed and its turn rate each move toward the
/// command's as fast as the limits allow.
Motion advanced(const Motion& motion, Twist command, const MotionLimits& limits, double duration);

/// The pose `local`, given in the frame of `frame`, in the frame that `frame` is given in.
inline Pose2 composed(const Pose2& frame, const Pose2& local) {
  return {frame.position + rotated(local.position, direction(frame.heading)),
          wrapped(frame.heading + local.heading)};
}

/// `pose` as seen from `frame`.
inline Pose2 relative_to(const Pose2& frame, const Pose2& pose) {
  return {rotated(pose.position - frame.position, direction(-frame.heading)),
          wrapped(pose.heading - frame.heading)};
}

inline bool is_finite(const Pose2& pose) {
  return std::isfinite(pose.position.x + pose.position.y + pose.heading);
}

inline bool is_near(const Pose2& a, const Pose2& b, double length, double turn) {
  return squared_norm(a.position - b.position) < squared(length) &&
         std::abs(wrapped(a.heading - b.heading)) < turn;
}

}  // namespace wayfield

#include "wayfield/control/flow_follower.hpp"

#include <utility>

#include "wayfield/planning/speed_profile.hpp"

namespace wayfield {
namespace {

/// Kd. More would pass the mesh's unevenness on to the wheels.
constexpr double kDamping = 0.1;

}  // namespace

Path path_along(Polyline course, const MotionLimits& limits) {
  constexpr int kPasses = 4;
  for (int pass = 0; pass < kPasses; ++pass) {
    Vec2 before = course.front();
    for (std::size_t i = 1; i + 1 < course.size(); ++i)
      before = std::exchange(course[i], between(course[i], between(before, course[i + 1], 0.5), 0.5));
  }
  Track track;
  for (std::size_t i = 0; i < course.size(); ++i)
    track.push_back({course[i], heading_of(course[std::min(i + 1, course.size() - 1)] -
                                           course[i - std::min<std::size_t>(i, 1)])});
  return time_track(track, limits);
}

FlowFollower::FlowFollower(const GroundVehicle& vehicle, double period)
    : limits_(vehicle.limits), period_(period) {}

Twist FlowFollower::command(const RouteFollower& course, const Motion& motion, double stop_within) {
  const double speed_now = std::max(motion.twist.speed, 0.0);
  const double lag = settling_time(limits_, period_);  // 1 / Kp
  const RouteFollower::Aim aim = course.aim(motion, stop_within);
  // The law lags, so it is given the flow that far ahead.
  const double bend = wrapped(course.ahead(speed_now * lag).pose.heading - course.ahead(0).pose.heading);
  const double off_course = aim.off_course + bend;

  // Along and across the vehicle. The part across is for unit speed, and so is an angle.
  const Vec2 error{aim.speed * std::cos(off_course) - speed_now, off_course};
  const Vec2 change = (error - std::exchange(last_error_, error).value_or(error)) / period_;
  const Vec2 push = error / lag + kDamping * change;

  const double most_turn =
      std::min(limits_.max_turn_rate,
               std::abs(bend) / lag +
                   speed_to_stop_within(std::abs(aim.off_course), limits_.max_turn_acceleration, period_));
  return {std::clamp(speed_now + period_ * push.x, 0.0, aim.speed),
          std::clamp(push.y, -most_turn, most_turn)};
}

}  // namespace wayfield

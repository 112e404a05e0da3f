#include "wayfield/control/route_follower.hpp"

namespace wayfield {
namespace {

/// The route may use this share of each limit. The rest is for correcting errors.
constexpr double kShareOfLimits = 0.75;

}  // namespace

double speed_to_stop_within(double metres, double max_acceleration, double period) {
  const double braking = kShareOfLimits * max_acceleration;
  return std::sqrt(squared(braking * period) + 2 * braking * std::max(metres, 0.0)) - braking * period;
}

RouteFollower::RouteFollower(const Path& route, const GroundVehicle& vehicle, double period)
    : limits_(vehicle.limits),
      hull_radius_(std::max(vehicle.footprint.enclosing_radius(), 0.1)),
      period_(period),
      length_(route.back().distance) {
  const int steps = 1 + static_cast<int>(length_ / (hull_radius_ / 6));
  spacing_ = std::max(length_ / steps, 1e-9);
  stations_.reserve(steps + 1);
  std::size_t next = std::min<std::size_t>(1, route.size() - 1);
  for (int i = 0; i <= steps; ++i) {
    const double along = i * spacing_;
    while (next + 1 < route.size() && route[next].distance <= along) ++next;
    const PathPoint& from = route[next - std::min<std::size_t>(next, 1)];
    const PathPoint& to = route[next];
    const double share =
        to.distance > from.distance ? (along - from.distance) / (to.distance - from.distance) : 1;
    stations_.push_back({{between(from.position, to.position, share),
                          from.heading + share * wrapped(to.heading - from.heading)}});
  }
  for (int i = 0; i <= steps; ++i) {
    const int before = std::max(i - 1, 0);
    const int after = std::min(i + 1, steps);
    stations_[i].curvature = wrapped(stations_[after].pose.heading - stations_[before].pose.heading) /
                             ((after - before) * spacing_);
  }
  limit_speeds();
}

void RouteFollower::limit_speeds() {
  double next_speed = kInfinity;
  double next_curvature = stations_.back().curvature;
  for (auto station = stations_.rbegin(); station != stations_.rend(); ++station) {
    const double change = std::abs(station->curvature - next_curvature) / spacing_;
    station->top_speed =
        std::min({limits_.max_speed, kShareOfLimits * limits_.max_turn_rate / std::abs(station->curvature),
                  std::sqrt(kShareOfLimits * limits_.max_turn_acceleration / change),
                  std::sqrt(squared(next_speed) + 2 * kShareOfLimits * limits_.max_acceleration * spacing_)});
    next_speed = station->top_speed;
    next_curvature = station->curvature;
  }
}

RouteFollower::Station RouteFollower::ahead(double metres) const {
  const double place = std::clamp(along_ + metres, 0.0, length_) / spacing_;
  const std::size_t index = std::min(static_cast<std::size_t>(place), stations_.size() - 2);
  const double share = place - static_cast<double>(index);
  const Station& from = stations_[index];
  const Station& to = stations_[index + 1];
  return {{between(from.pose.position, to.pose.position, share),
           from.pose.heading + share * wrapped(to.pose.heading - from.pose.heading)},
          std::lerp(from.curvature, to.curvature, share),
          std::lerp(from.top_speed, to.top_speed, share)};
}

void RouteFollower::advance_to(Vec2 position) {
  const double window = hull_radius_ + 2 * limits_.max_speed * period_;
  const auto first = static_cast<std::size_t>(along_ / spacing_);
  const std::size_t end =
      std::min(first + 2 + static_cast<std::size_t>(std::min(window, length_) / spacing_), stations_.size());
  double nearest = kInfinity;
  for (std::size_t i = first; i + 1 < end; ++i) {
    const Vec2 from = stations_[i].pose.position;
    const Vec2 foot = Segment{from, stations_[i + 1].pose.position}.closest_to(position);
    if (distance(foot, position) >= nearest) continue;
    nearest = distance(foot, position);
    along_ = std::min(static_cast<double>(i) * spacing_ + distance(from, foot), length_);
  }
}

Twist RouteFollower::command(const Motion& motion, double stop_within) const {
  const Pose2 error = relative_to(ahead(0).pose, motion.pose);
  const double speed_now = std::abs(motion.twist.speed);
  // The heading settles within a few periods, and the offset over the way covered in three such times.
  const double settling = std::max(2.5 * period_, limits_.max_turn_rate / limits_.max_turn_acceleration / 2);
  const double sight = std::max(3 * settling * speed_now, hull_radius_);
  // Near the end there is no route left to merge with, so the vehicle makes for the last point.
  const double to_go = remaining() - error.position.x;
  const double approach = std::atan2(-error.position.y, std::min(sight, to_go));
  const double off_course = wrapped(approach - error.heading);

  const double step = speed_now * period_;
  const double stop = std::min(stop_within, std::hypot(to_go, error.position.y));
  double speed = std::min({ahead(0).top_speed, ahead(step).top_speed,
                           speed_to_stop_within(stop, limits_.max_acceleration, period_)});
  constexpr double kPivotBeyond = to_radians(40);
  speed *= std::max(1 - squared(off_course / kPivotBeyond), 0.0);

  const double change = limits_.max_acceleration * period_;
  const double next_speed = std::clamp(speed, speed_now - change, speed_now + change);
  const double correction =
      std::min(std::abs(off_course) / settling,
               speed_to_stop_within(std::abs(off_course), limits_.max_turn_acceleration, period_));
  const double turn_rate = next_speed * ahead(0.75 * step).curvature + std::copysign(correction, off_course);
  return {speed, std::clamp(turn_rate, -limits_.max_turn_rate, limits_.max_turn_rate)};
}

}  // namespace wayfield

#include "wayfield/control/route_follower.hpp"

namespace wayfield {
namespace {

/// The route may use this share of each limit. The rest is for correcting errors.
constexpr double kShareOfLimits = 0.75;
constexpr double kLeastPivot = to_radians(3);

}  // namespace

double settling_time(const MotionLimits& limits, double period) {
  return std::max(2.5 * period, limits.max_turn_rate / limits.max_turn_acceleration / 2);
}

double speed_to_stop_within(double metres, double max_acceleration, double period) {
  const double braking = kShareOfLimits * max_acceleration;
  return std::sqrt(squared(braking * period) + 2 * braking * std::max(metres, 0.0)) - braking * period;
}

Twist pivot_by(double angle, const MotionLimits& limits, double period) {
  if (std::abs(angle) < kLeastPivot) return {};
  return {0,
          std::copysign(speed_to_stop_within(std::abs(angle), limits.max_turn_acceleration, period), angle)};
}

RouteFollower::RouteFollower(const Path& route, const GroundVehicle& vehicle, double period)
    : limits_(vehicle.limits),
      hull_radius_(std::max(vehicle.footprint.enclosing_radius(), 0.1)),
      period_(period),
      spacing_(hull_radius_ / 6) {
  std::size_t first = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (route[i].distance > route[i - 1].distance ||
        std::abs(wrapped(route[i].heading - route[i - 1].heading)) < kLeastPivot)
      continue;
    if (route[i - 1].distance > route[first].distance)
      add_stretch(std::span(route).subspan(first, i - first));
    first = i;
  }
  if (stations_.empty() || route.back().distance > route[first].distance)
    add_stretch(std::span(route).subspan(first));
  limit_speeds();
}

void RouteFollower::add_stretch(std::span<const PathPoint> points) {
  const double length = std::max(points.back().distance - points.front().distance, 1e-6);
  const int steps = 1 + static_cast<int>(length / spacing_);
  const std::size_t first = stations_.size();
  std::size_t next = std::min<std::size_t>(1, points.size() - 1);
  for (int i = 0; i <= steps; ++i) {
    const double along = points.front().distance + length * i / steps;
    while (next + 1 < points.size() && points[next].distance <= along) ++next;
    const PathPoint& from = points[next - std::min<std::size_t>(next, 1)];
    const PathPoint& to = points[next];
    const double share =
        to.distance > from.distance ? (along - from.distance) / (to.distance - from.distance) : 1;
    // The vehicle drives every stretch forward, also one that was planned in reverse.
    const double turned = from.speed + to.speed < 0 ? kPi : 0;
    stations_.push_back({along, interpolated({from.position, from.heading + turned},
                                             {to.position, to.heading + turned}, share)});
  }
  const std::size_t last = stations_.size() - 1;
  for (std::size_t i = first; i <= last; ++i) {
    const Station& before = stations_[i == first ? i : i - 1];
    const Station& after = stations_[i == last ? i : i + 1];
    stations_[i].curvature = wrapped(after.pose.heading - before.pose.heading) / (after.along - before.along);
  }
  stretch_ends_.push_back(last);
}

void RouteFollower::limit_speeds() {
  const Station* next = nullptr;
  for (auto station = stations_.rbegin(); station != stations_.rend(); next = &*station++) {
    station->top_speed =
        std::min(limits_.max_speed, kShareOfLimits * limits_.max_turn_rate / std::abs(station->curvature));
    if (next == nullptr || next->along - station->along < 1e-9) continue;
    const double step = next->along - station->along;
    const double change = std::abs(station->curvature - next->curvature) / step;
    station->top_speed = std::min(
        {station->top_speed, std::sqrt(kShareOfLimits * limits_.max_turn_acceleration / change),
         std::sqrt(squared(next->top_speed) + 2 * kShareOfLimits * limits_.max_acceleration * step)});
  }
}

RouteFollower::Station RouteFollower::ahead(double metres) const {
  const double along = std::clamp(along_ + metres, 0.0, stations_.back().along);
  const auto to =
      std::ranges::lower_bound(stations_.begin() + 1, stations_.end() - 1, along, {}, &Station::along);
  const Station& from = *(to - 1);
  const double share = to->along > from.along ? (along - from.along) / (to->along - from.along) : 1;
  return {along, interpolated(from.pose, to->pose, share), std::lerp(from.curvature, to->curvature, share),
          std::lerp(from.top_speed, to->top_speed, share)};
}

void RouteFollower::advance_to(const Pose2& pose) {
  const Pose2& pivot = stations_[stretch_ends_[stretch_]].pose;
  const bool at_pivot = to_stretch_end() < spacing_ && relative_to(pivot, pose).position.x > -spacing_ / 8;
  if (at_pivot && stretch_ + 1 < stretch_ends_.size()) station_ = stretch_ends_[stretch_++] + 1;

  const double furthest = along_ + hull_radius_ + 2 * limits_.max_speed * period_;
  double nearest = kInfinity;
  // A vehicle may back off a little.
  const std::size_t stretch_start = stretch_ == 0 ? 0 : stretch_ends_[stretch_ - 1] + 1;
  for (std::size_t i = station_ > stretch_start ? station_ - 1 : station_;
       i < stretch_ends_[stretch_] && stations_[i].along <= furthest; ++i) {
    const Vec2 from = stations_[i].pose.position;
    const Vec2 foot = Segment{from, stations_[i + 1].pose.position}.closest_to(pose.position);
    if (distance(foot, pose.position) >= nearest) continue;
    nearest = distance(foot, pose.position);
    station_ = i;
    // Just past the station, so that the start of a stretch is not taken for the end of the one before.
    along_ = std::min(stations_[i].along + distance(from, foot) + 1e-9, stations_[i + 1].along);
  }
}

RouteFollower::Aim RouteFollower::aim(const Motion& motion, double stop_within) const {
  const Pose2 error = relative_to(ahead(0).pose, motion.pose);
  const double speed_now = std::abs(motion.twist.speed);
  // The heading settles within a few periods, and the offset over the way covered in three such times.
  const double settling = settling_time(limits_, period_);
  const double sight = std::max(3 * settling * speed_now, hull_radius_);
  // Near the end there is no route left to merge with, so the vehicle makes for the last point.
  const double to_go = to_stretch_end() - error.position.x;
  const double approach = std::atan2(-error.position.y, std::min(sight, to_go));
  const double off_course = wrapped(approach - error.heading);

  const double step = std::min(speed_now * period_, to_stretch_end());
  const double stop = std::min(stop_within, std::hypot(to_go, error.position.y));
  const double speed = std::min({ahead(0).top_speed, ahead(step).top_speed,
                                 speed_to_stop_within(stop, limits_.max_acceleration, period_)});
  // From rest it is better to face the way first; on the move, to steer.
  const double pivot_beyond =
      std::lerp(to_radians(20), to_radians(45), std::min(3 * speed_now / limits_.max_speed, 1.0));
  const double on_course = std::max(1 - squared(off_course / pivot_beyond), 0.0);
  return {speed * on_course, off_course, on_course};
}

Twist RouteFollower::command(const Motion& motion, double stop_within) const {
  const auto [speed, off_course, on_course] = aim(motion, stop_within);
  const double speed_now = std::abs(motion.twist.speed);
  const double step = std::min(speed_now * period_, to_stretch_end());

  // A pivot begun at speed would swing wide.
  if (speed == 0 && speed_now > 2 * limits_.max_acceleration * period_) return {};

  const double change = limits_.max_acceleration * period_;
  const double next_speed = std::clamp(speed, speed_now - change, speed_now + change);
  const double correction =
      std::min(std::abs(off_course) / settling_time(limits_, period_),
               speed_to_stop_within(std::abs(off_course), limits_.max_turn_acceleration, period_));
  const double turn_rate =
      on_course * next_speed * ahead(0.75 * step).curvature + std::copysign(correction, off_course);
  return {speed, std::clamp(turn_rate, -limits_.max_turn_rate, limits_.max_turn_rate)};
}

}  // namespace wayfield

#include "wayfield/navigation/traffic_keeper.hpp"

namespace wayfield {
namespace {

constexpr double kTimeToChangeRefuge = 6;  // s

bool is_at_end_of(const RouteFollower& route) { return route.remaining() < route.spacing(); }

}  // namespace

std::vector<Mover> TrafficKeeper::steadied(std::vector<Mover> movers) const {
  for (Mover& mover : movers) mover = lanes_.steadied(mover);
  return movers;
}

void TrafficKeeper::watch(const RouteFollower& route, double speed, std::span<const Mover> movers,
                          double time) {
  yielding_ = give_way(route, speed, movers, vehicle_, yielding_);
  lanes_.note(movers, time);
  if (refuge_) {
    // To stop on the way there would be to stop in the mover's way.
    yielding_.stop_within = kInfinity;
    yielding_.to_brake_for.clear();
  } else if (yielding_.to && !yielding_.in_its_way) {
    yielding_.stop_within =
        lanes_.place_to_stop(yielding_.stop_within, *yielding_.to, route, speed, vehicle_);
  }
}

bool TrafficKeeper::reconsider_refuge(const RouteFollower& route, const Pose2& pose,
                                      std::span<const Mover> movers,
                                      const std::function<double(Vec2)>& room_at, double time) {
  // By the clock, as a vehicle that turns aside may lose sight of the mover.
  for (const Mover& mover : movers) {
    const double wait = time_to_pass(mover, pose.position);
    if (wait > 0 && (refuge_ || yielding_.in_its_way)) stay_aside_until_ = time + wait + 1;
  }
  if (refuge_ && time > stay_aside_until_) {
    refuge_.reset();
    return true;
  }
  // A mover's course grows clearer as it nears, so a refuge that is not good enough is left for a better one.
  const bool settled = refuge_ && (!is_at_end_of(route) || stay_aside_until_ - time < kTimeToChangeRefuge);
  if (!yielding_.in_its_way || !yielding_.to || settled || time > stay_aside_until_) return false;
  // To turn toward a refuge would swing the hull further into its way.
  if (!refuge_ && crosses_ahead(*yielding_.to, pose)) return false;
  const std::optional<Pose2> refuge = find_refuge(*yielding_.to, pose, vehicle_, room_at);
  if (!refuge ||
      (refuge_ && distance(refuge->position, refuge_->position) < vehicle_.footprint.enclosing_radius()))
    return false;
  refuge_ = refuge;
  return true;
}

bool TrafficKeeper::holds(const RouteFollower& route) const {
  return refuge_ ? is_at_end_of(route) : yielding_.stop_within < route.spacing();
}

bool TrafficKeeper::forbids_a_stop(const RouteFollower& route, double speed,
                                   std::span<const Mover> movers) const {
  if (refuge_) return !is_at_end_of(route);
  return lanes_.would_stop_in_one(route, speed, vehicle_) ||
         give_way(route, speed, movers, vehicle_, yielding_).escaping;
}

Twist TrafficKeeper::make_room(const Pose2& pose) const {
  const MotionLimits& limits = vehicle_.limits;
  if (refuge_) {
    // A long hull is furthest from the mover with its side to it.
    return vehicle_.footprint.is_round()
               ? Twist{}
               : pivot_by(std::remainder(refuge_->heading - pose.heading, kPi), limits, period_);
  }
  const double way = yielding_.to ? way_to_back_off(*yielding_.to, pose, vehicle_) : 0;
  if (way == 0) return {};
  constexpr double kFastestBack = 0.5;  // m/s; the lidar may not look that way
  return {-std::min(speed_to_stop_within(way, limits.max_acceleration, period_), kFastestBack), 0};
}

}  // namespace wayfield

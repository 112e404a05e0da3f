#include "wayfield/control/right_of_way.hpp"

namespace wayfield {
namespace {

constexpr double kHorizon = 8;          // s
constexpr double kTrackingError = 0.2;  // m, in a mover's place and size

double distance_to(Segment segment, Vec2 point) { return distance(segment.closest_to(point), point); }

/// The ground that a mover will cover in the next while.
Segment way_of(const Mover& mover) {
  return {mover.position, mover.position + 1.5 * kHorizon * mover.velocity};
}

/// Between the centres.
double touching_range(const Mover& mover, const GroundVehicle& vehicle) {
  return mover.radius + vehicle.footprint.enclosing_radius() + kTrackingError / 2;
}

double least_range(const Mover& mover, const GroundVehicle& vehicle) {
  return touching_range(mover, vehicle) + vehicle.clearance + kTrackingError / 2;
}

class Encounter {
 public:
  Encounter(const RouteFollower& route, double speed, const Mover& mover, const GroundVehicle& vehicle)
      : route_(route), speed_(speed), mover_(mover), vehicle_(vehicle), step_(2 * route.spacing()) {}

  /// Whether driving on comes within `range` of the mover, were it up to `early` seconds early or half that
  /// late.
  [[nodiscard]] bool meets(double range, double early) const {
    double speed = speed_;
    for (double along = 0, time = 0; time < kHorizon; along += step_) {
      const RouteFollower::Station station = route_.ahead(along);
      const bool last = along >= route_.remaining();
      const Segment stretch{mover_.position + std::max(time - early / 2, 0.0) * mover_.velocity,
                            mover_.position + (time + early) * mover_.velocity};
      if (distance_to(stretch, station.pose.position) < range) return true;
      if (last) break;
      const double next =
          std::min(std::sqrt(squared(speed) + vehicle_.limits.max_acceleration * step_), station.top_speed);
      time += 2 * step_ / (speed + next);
      speed = next;
    }
    return false;
  }

  /// How far the vehicle can go before it is within `range` of the mover's way; negative if it is already.
  [[nodiscard]] double room_before(double range) const {
    const double furthest = std::min(route_.remaining(), kHorizon * vehicle_.limits.max_speed);
    double along = 0;
    for (; along <= furthest; along += step_) {
      if (distance_to(way_of(mover_), route_.ahead(along).pose.position) < range) break;
    }
    return along - step_;
  }

 private:
  const RouteFollower& route_;
  double speed_;
  const Mover& mover_;
  const GroundVehicle& vehicle_;
  double step_;
};

}  // namespace

Yielding give_way(const RouteFollower& route, double speed, std::span<const Mover> movers,
                  const GroundVehicle& vehicle, bool waiting) {
  const double time_to_spare =
      vehicle.limits.max_speed / vehicle.limits.max_acceleration / 2 + (waiting ? 1.5 : 0.8);
  const double braking_distance = squared(speed) / (2 * vehicle.limits.max_acceleration);
  Yielding yielding;
  if (route.remaining() < 1e-3) return yielding;
  for (const Mover& mover : movers) {
    const Encounter encounter(route, speed, mover, vehicle);
    const double touching = touching_range(mover, vehicle);
    const double too_close = least_range(mover, vehicle);
    if (!encounter.meets(too_close, time_to_spare)) continue;
    const bool can_stop_short = encounter.room_before(touching) >= braking_distance;
    if (!can_stop_short && !encounter.meets(touching, 0)) continue;
    const double room = std::max(encounter.room_before(too_close + kTrackingError), 0.0);
    if (!can_stop_short) return {room, mover, true};
    if (room < yielding.stop_within) yielding = {room, mover};
  }
  return yielding;
}

bool is_coming(const Mover& mover, Vec2 position, const GroundVehicle& vehicle) {
  return dot(position - mover.position, mover.velocity) > 0 &&
         distance_to(way_of(mover), position) < 2 * least_range(mover, vehicle);
}

std::optional<Vec2> find_refuge(const Mover& mover, const Pose2& pose, const GroundVehicle& vehicle,
                                const std::function<double(Vec2)>& room_at) {
  if (norm(mover.velocity) < 0.05) return std::nullopt;
  const Vec2 along = unit(mover.velocity);
  const Vec2 foot = mover.position + dot(pose.position - mover.position, along) * along;
  const double size = vehicle.footprint.enclosing_radius();
  // With the whole clearance if there is room for that, and else just out of reach.
  for (const double offset :
       {least_range(mover, vehicle) + 2 * kTrackingError, touching_range(mover, vehicle) + kTrackingError}) {
    std::optional<Vec2> best;
    double least_time = kInfinity;
    for (int step = -2; step <= 12; ++step) {
      for (const double side : {-offset, offset}) {
        const Vec2 place = foot + step * size * along + side * left_of(along);
        const double time = distance(place, pose.position) / vehicle.limits.max_speed +
                            std::abs(angle_between(direction(pose.heading), place - pose.position)) /
                                vehicle.limits.max_turn_rate;
        if (time >= least_time || room_at(place) < 0) continue;
        least_time = time;
        best = place;
      }
    }
    if (best) return best;
  }
  return std::nullopt;
}

}  // namespace wayfield

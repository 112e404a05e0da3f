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
  return mover.radius + vehicle.footprint.enclosing_radius();
}

class Encounter {
 public:
  Encounter(const RouteFollower& route, double speed, const Mover& mover, const GroundVehicle& vehicle)
      : route_(route), speed_(speed), mover_(mover), vehicle_(vehicle) {}

  /// The least gap on driving on, were the mover up to `early` seconds further on, or `late` further back.
  [[nodiscard]] double gap_going_on(double early, double late = 0) const {
    const double step = 2 * route_.spacing();
    double least = kInfinity;
    double speed = speed_;
    for (double along = 0, time = 0; time < kHorizon; along += step) {
      const RouteFollower::Station station = route_.ahead(along);
      least = std::min(
          least, gap(station.pose, {mover_.position + std::max(time - 2 * late, -late) * mover_.velocity,
                                    mover_.position + (time + early) * mover_.velocity}));
      if (along >= route_.remaining()) break;
      const double next = std::min(std::sqrt(squared(speed) + 1.5 * vehicle_.limits.max_acceleration * step),
                                   station.top_speed);
      time += 2 * step / (speed + next);
      speed = next;
    }
    return least;
  }

  /// Whether the route leads across the mover's way, or off it, and not up it.
  [[nodiscard]] bool is_crossing() const {
    const Pose2 here = route_.ahead(0).pose;
    const bool behind = dot(mover_.position - here.position, direction(here.heading)) < 0;
    return behind ||
           gap(route_.ahead(4 * touching_range(mover_, vehicle_)).pose, way_of(mover_)) > kTrackingError;
  }

  /// The least gap on stopping at once and staying there.
  [[nodiscard]] double gap_stopping() const {
    return gap(route_.ahead(squared(speed_) / (2 * vehicle_.limits.max_acceleration)).pose, way_of(mover_));
  }

  /// How far the vehicle can go and still leave `wanted` between itself and the mover's way, begun `late`.
  [[nodiscard]] double room_before(double wanted, double late) const {
    const Segment way{mover_.position - late * mover_.velocity, way_of(mover_).to};
    const double furthest = std::min(route_.remaining(), kHorizon * vehicle_.limits.max_speed);
    double along = 0;
    while (along < furthest && gap(route_.ahead(along + route_.spacing()).pose, way) >= wanted) {
      along += route_.spacing();
    }
    return along;
  }

 private:
  /// From the hull to the mover's edge, anywhere along `way`.
  [[nodiscard]] double gap(const Pose2& pose, Segment way) const {
    const Footprint& hull = vehicle_.footprint;
    const Vec2 nearest = way.closest_to(pose.position);
    const double to_disc = distance(nearest, pose.position) - hull.enclosing_radius();
    if (hull.is_round() || to_disc > mover_.radius + vehicle_.clearance + 3 * kTrackingError)
      return to_disc - mover_.radius;
    double least = kInfinity;
    for (const Vec2 point : {nearest, way.from, way.to})
      least = std::min(least, hull.distance_to(relative_to(pose, {point}).position));
    for (const Vec2 corner : hull.corners_at(pose)) least = std::min(least, distance_to(way, corner));
    return least - mover_.radius;
  }

  const RouteFollower& route_;
  double speed_;
  const Mover& mover_;
  const GroundVehicle& vehicle_;
};

}  // namespace

Yielding give_way(const RouteFollower& route, double speed, std::span<const Mover> movers,
                  const GroundVehicle& vehicle, const Yielding& before) {
  const bool waiting = before.to.has_value();
  // A mover that has passed can turn back, so it gets a start of as long as the vehicle takes to stop,
  // and to cross as well if it has been seen to turn.
  const double time_to_stop = vehicle.limits.max_speed / vehicle.limits.max_acceleration;
  const double time_to_spare = time_to_stop / 2 + (waiting ? 1.5 : 0.8);
  // The vehicle holds to its last choice for longer, or noise could lead it into the way by turns.
  const double safe_gap = waiting ? 0 : before.escaping ? 3 * kTrackingError : 1.5 * kTrackingError;
  Yielding yielding;
  for (const Mover& mover : movers) {
    const Encounter encounter(route, speed, mover, vehicle);
    const double stopping = encounter.gap_stopping();
    const auto going_is_better = [&] {
      if (waiting) return encounter.gap_going_on(time_to_spare / 3) > stopping + 2 * kTrackingError;
      if (before.escaping || stopping < -kTrackingError)
        return encounter.gap_going_on(0) > stopping - kTrackingError;
      return encounter.gap_going_on(time_to_spare / 3) > stopping;
    };
    if (stopping < safe_gap && encounter.is_crossing() && going_is_better()) {
      yielding.escaping = true;
      continue;
    }
    yielding.to_brake_for.push_back(mover);
    const double time_to_cross = 2 * touching_range(mover, vehicle) / vehicle.limits.max_speed;
    // Behind one that walks the same way, the vehicle keeps the time that it would need to step aside.
    const bool followed =
        dot(mover.velocity, direction(route.ahead(0).pose.heading)) > 0.9 * norm(mover.velocity);
    const double time_to_step_aside = time_to_stop + 2 * time_to_cross + 2;
    const double late = time_to_stop + (followed ? time_to_step_aside : mover.has_turned ? time_to_cross : 0);
    if (encounter.gap_going_on(time_to_spare, late) >= vehicle.clearance + 1.5 * kTrackingError) continue;
    const double room = encounter.room_before(vehicle.clearance + 2.5 * kTrackingError, late);
    const bool in_its_way = stopping < (encounter.is_crossing() ? 0 : kTrackingError);
    if (yielding.in_its_way || (room >= yielding.stop_within && !in_its_way)) continue;
    yielding.stop_within = std::min(room, yielding.stop_within);
    yielding.to = mover;
    yielding.in_its_way = in_its_way;
  }
  return yielding;
}

bool crosses_ahead(const Mover& mover, const Pose2& pose) {
  const Vec2 forward = direction(pose.heading);
  const double across = cross(forward, mover.velocity);
  return std::abs(across) > 0.7 * norm(mover.velocity) &&
         cross(mover.position - pose.position, mover.velocity) / across > 0;
}

double way_to_back_off(const Mover& mover, const Pose2& pose, const GroundVehicle& vehicle) {
  if (mover.course_age < 0.5 || !crosses_ahead(mover, pose)) return 0;
  const double gap = distance_to(way_of(mover), pose.position) - touching_range(mover, vehicle);
  return gap < kTrackingError ? 1.5 * kTrackingError - gap : 0;
}

double time_to_pass(const Mover& mover, Vec2 position) {
  const double time = dot(position - mover.position, mover.velocity) / squared_norm(mover.velocity);
  return time > 0 && time < 3 * kHorizon ? time : 0;
}

std::optional<Pose2> find_refuge(const Mover& mover, const Pose2& pose, const GroundVehicle& vehicle,
                                 const std::function<double(Vec2)>& room_at) {
  constexpr double kGapWorthASecond = 0.05;  // m
  constexpr int kOffsets = 8;
  // From far off, a small error in the course would pick the wrong side.
  const double time_left = time_to_pass(mover, pose.position);
  if (time_left == 0 || mover.course_age < std::min(time_left / 4, 2.5)) return std::nullopt;
  const Vec2 along = unit(mover.velocity);
  const double own_offset = dot(pose.position - mover.position, left_of(along));
  const double size = std::max(vehicle.footprint.enclosing_radius(), 0.1);
  const double widest_gap = vehicle.clearance + 3 * kTrackingError;

  const MotionLimits& limits = vehicle.limits;
  std::optional<Pose2> best;
  double best_worth = -kInfinity;
  for (int step = -5; step <= 12; ++step) {
    for (int i = -kOffsets; i <= kOffsets; ++i) {
      const double gap = widest_gap * std::abs(i) / kOffsets;
      const double offset = std::copysign(mover.radius + vehicle.footprint.inscribed_radius() + gap, i);
      const Vec2 place = pose.position + step * size * along + (offset - own_offset) * left_of(along);
      const Vec2 facing = dot(place - pose.position, along) > 0 ? along : -along;
      const double turn =
          std::abs(angle_between(direction(pose.heading), place - pose.position)) +
          (vehicle.footprint.is_round() ? 0 : std::abs(angle_between(place - pose.position, facing)));
      const double time = distance(place, pose.position) / limits.max_speed + turn / limits.max_turn_rate +
                          limits.max_speed / limits.max_acceleration;
      const double lateness = std::max(time + 1 - time_to_pass(mover, place), 0.0);
      const bool crosses = offset * own_offset < -size * size / 2;
      const double worth = gap - kGapWorthASecond * time - lateness;
      if (i == 0 || worth <= best_worth || (crosses && lateness > 0) || room_at(place) < kTrackingError / 4)
        continue;
      best_worth = worth;
      best = Pose2{place, heading_of(facing)};
    }
  }
  return best;
}

}  // namespace wayfield

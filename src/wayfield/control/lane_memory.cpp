#include "wayfield/control/lane_memory.hpp"

#include <ranges>

namespace wayfield {
namespace {

constexpr double kLaneTime = 12;        // s of a mover's course, each way
constexpr double kMemory = 40;          // s
constexpr double kSureCourseAge = 1.5;  // s
constexpr std::size_t kMostLanes = 64;
constexpr double kLeastGap = 0.3;  // m

bool are_parallel(Vec2 a, Vec2 b) { return std::abs(cross(unit(a), unit(b))) < 0.3; }

}  // namespace

LaneMemory::Lane LaneMemory::lane_of(const Mover& mover, double time, Vec2 first_seen) {
  // The way that it has come gives a truer line than its velocity, if that rests on less.
  const Vec2 walked = mover.position - first_seen;
  const double speed = norm(mover.velocity);
  const bool by_the_way_walked =
      norm(walked) > speed * mover.course_age && are_parallel(walked, mover.velocity);
  const Vec2 reach = kLaneTime * (by_the_way_walked ? speed * unit(walked) : mover.velocity);
  return {{mover.position - reach, mover.position + reach}, mover.radius, speed, time, first_seen};
}

bool LaneMemory::Lane::holds(const Mover& mover) const {
  return distance(line.closest_to(mover.position), mover.position) < 2 * mover.radius;
}

double LaneMemory::Lane::gap_from(const Pose2& pose, const GroundVehicle& vehicle) const {
  if (std::abs(cross(unit(line.to - line.from), direction(pose.heading))) <= 0.5) return kInfinity;
  return distance(line.closest_to(pose.position), pose.position) - vehicle.footprint.enclosing_radius() -
         radius;
}

void LaneMemory::note(std::span<const Mover> movers, double time) {
  std::erase_if(lanes_, [&](const Lane& lane) { return time - lane.time > kMemory; });
  for (const Mover& mover : movers) {
    if (mover.course_age < kSureCourseAge) continue;
    const auto is_its_own = [&](const Lane& lane) {
      return are_parallel(lane.line.to - lane.line.from, mover.velocity) && lane.holds(mover);
    };
    const auto known = std::ranges::find_if(lanes_, is_its_own);
    const Vec2 first_seen =
        known != lanes_.end() ? known->first_seen : mover.position - mover.course_age * mover.velocity;
    std::erase_if(lanes_, is_its_own);
    if (lanes_.size() == kMostLanes) lanes_.erase(lanes_.begin());
    lanes_.push_back(lane_of(mover, time, first_seen));
  }
}

Mover LaneMemory::steadied(Mover mover) const {
  if (mover.course_age >= kSureCourseAge) return mover;
  for (const Lane& lane : std::views::reverse(lanes_)) {
    const Vec2 along = unit(lane.line.to - lane.line.from);
    const double speed = dot(mover.velocity, along);
    if (!lane.holds(mover) || std::abs(speed) <= 0.6 * norm(mover.velocity)) continue;
    mover.velocity = std::copysign(std::max(std::abs(speed), lane.speed), speed) * along;
    break;
  }
  return mover;
}

bool LaneMemory::would_stop_in_one(const RouteFollower& route, double speed,
                                   const GroundVehicle& vehicle) const {
  const double stop = squared(speed) / (2 * vehicle.limits.max_acceleration);
  return std::ranges::any_of(lanes_, [&](const Lane& lane) {
    const double gap = lane.gap_from(route.ahead(stop).pose, vehicle);
    // Short of a lane any gap is better than a crossing; past one, more costs little.
    const bool past = lane.gap_from(route.ahead(stop + route.spacing()).pose, vehicle) > gap;
    return gap < (past ? kLeastGap : kLeastGap / 3);
  });
}

double LaneMemory::place_to_stop(double wanted, const Mover& mover, const RouteFollower& route, double speed,
                                 const GroundVehicle& vehicle) const {
  const double hull = vehicle.footprint.enclosing_radius();
  const Lane own = lane_of(mover, 0, mover.position);
  const auto gap_at = [&](double along) {
    const Pose2 pose = route.ahead(along).pose;
    double gap = std::min(own.gap_from(pose, vehicle), 2 * kLeastGap);
    for (const Lane& lane : lanes_) gap = std::min(gap, lane.gap_from(pose, vehicle));
    return gap;
  };
  const double nearest = squared(speed) / (2 * vehicle.limits.max_acceleration);
  const double gap_as_wanted = gap_at(std::max(wanted, nearest));
  if (gap_as_wanted >= 2 * kLeastGap || !std::isfinite(own.gap_from(route.ahead(wanted).pose, vehicle)))
    return wanted;

  double best = wanted;
  double best_worth = gap_as_wanted + 0.05;
  const double furthest = std::min(route.remaining(), wanted + 4 * hull + vehicle.clearance);
  for (int step = 0; nearest + step * route.spacing() <= furthest; ++step) {
    const double along = nearest + step * route.spacing();
    if (own.gap_from(route.ahead(along).pose, vehicle) < kLeastGap) break;
    const double worth = gap_at(along) - 0.01 * std::abs(along - wanted);
    if (worth <= best_worth) continue;
    best_worth = worth;
    best = along;
  }
  return best;
}

}  // namespace wayfield

#include "wayfield/control/lane_memory.hpp"

namespace wayfield {
namespace {

constexpr double kLaneTime = 12;  // s of a mover's course, each way
constexpr double kMemory = 40;    // s
constexpr std::size_t kMostLanes = 64;
constexpr double kLeastGap = 0.3;  // m

}  // namespace

LaneMemory::Lane LaneMemory::lane_of(const Mover& mover, double time) {
  return {{mover.position - kLaneTime * mover.velocity, mover.position + kLaneTime * mover.velocity},
          mover.radius,
          time};
}

void LaneMemory::note(std::span<const Mover> movers, double time) {
  std::erase_if(lanes_, [&](const Lane& lane) { return time - lane.time > kMemory; });
  for (const Mover& mover : movers) {
    if (mover.course_age < 1.5) continue;
    std::erase_if(lanes_, [&](const Lane& lane) {
      const bool parallel = std::abs(cross(unit(lane.line.to - lane.line.from), unit(mover.velocity))) < 0.3;
      return parallel && distance(lane.line.closest_to(mover.position), mover.position) < 2 * mover.radius;
    });
    if (lanes_.size() == kMostLanes) lanes_.erase(lanes_.begin());
    lanes_.push_back(lane_of(mover, time));
  }
}

double LaneMemory::place_to_stop(double wanted, const Mover& mover, const RouteFollower& route, double speed,
                                 const GroundVehicle& vehicle) const {
  const double hull = vehicle.footprint.enclosing_radius();
  const auto gap_to_lane = [&](const Pose2& pose, const Lane& lane) {
    // Nowhere on the route is clear of a lane that runs along it.
    const bool crossing = std::abs(cross(unit(lane.line.to - lane.line.from), direction(pose.heading))) > 0.5;
    return crossing ? distance(lane.line.closest_to(pose.position), pose.position) - hull - lane.radius
                    : kInfinity;
  };
  const Lane own = lane_of(mover, 0);
  const auto gap_at = [&](double along) {
    const Pose2 pose = route.ahead(along).pose;
    double gap = std::min(gap_to_lane(pose, own), 2 * kLeastGap);
    for (const Lane& lane : lanes_) gap = std::min(gap, gap_to_lane(pose, lane));
    return gap;
  };
  const double nearest = squared(speed) / (2 * vehicle.limits.max_acceleration);
  const double gap_as_wanted = gap_at(std::max(wanted, nearest));
  if (gap_as_wanted >= 2 * kLeastGap || !std::isfinite(gap_to_lane(route.ahead(wanted).pose, own)))
    return wanted;

  double best = wanted;
  double best_worth = gap_as_wanted + 0.05;
  const double furthest = std::min(route.remaining(), wanted + 4 * hull + vehicle.clearance);
  for (int step = 0; nearest + step * route.spacing() <= furthest; ++step) {
    const double along = nearest + step * route.spacing();
    if (gap_to_lane(route.ahead(along).pose, own) < kLeastGap) break;
    const double worth = gap_at(along) - 0.01 * std::abs(along - wanted);
    if (worth <= best_worth) continue;
    best_worth = worth;
    best = along;
  }
  return best;
}

}  // namespace wayfield

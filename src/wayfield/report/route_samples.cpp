#include "wayfield/report/route_samples.hpp"

namespace wayfield {
namespace {

constexpr double kMaxTurnBetweenSamples = to_radians(10);

double turn_between(const PathPoint& from, const PathPoint& to) { return wrapped(to.heading - from.heading); }

/// Takes the acceleration between the two to be constant.
PathPoint point_between(const PathPoint& from, const PathPoint& to, double share) {
  const double speed = std::sqrt(std::lerp(squared(from.speed), squared(to.speed), share));
  const double time_share =
      speed > 0 ? share * (std::abs(from.speed) + std::abs(to.speed)) / (std::abs(from.speed) + speed)
                : share;
  return {.position = between(from.position, to.position, share),
          .heading = wrapped(from.heading + share * turn_between(from, to)),
          .distance = std::lerp(from.distance, to.distance, share),
          .curvature = std::lerp(from.curvature, to.curvature, share),
          .speed = std::copysign(speed, from.speed + to.speed),
          .time = std::lerp(from.time, to.time, time_share)};
}

}  // namespace

Path with_samples_between(const Path& path, double spacing) {
  Path samples;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    const PathPoint& from = path[i];
    const PathPoint& to = path[i + 1];
    const double steps = std::ceil(std::max(distance(from.position, to.position) / spacing,
                                            std::abs(turn_between(from, to)) / kMaxTurnBetweenSamples));
    samples.push_back(from);
    for (int step = 1; step < steps; ++step) samples.push_back(point_between(from, to, step / steps));
  }
  if (!path.empty()) samples.push_back(path.back());
  return samples;
}

std::vector<Pivot> pivots_of(const Path& path) {
  std::vector<Pivot> pivots;
  for (std::size_t i = 0; i < path.size(); ++i) {
    Pivot pivot{path[i].position, path[i].heading};
    for (; i + 1 < path.size() && path[i + 1].position == pivot.position; ++i) {
      pivot.turn += turn_between(path[i], path[i + 1]);
    }
    if (pivot.turn != 0) pivots.push_back(pivot);
  }
  return pivots;
}

}  // namespace wayfield

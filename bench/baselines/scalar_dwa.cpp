#include "bench/baselines/scalar_dwa.hpp"

namespace wayfield::bench {
namespace {

/// Negative inside the hull.
double signed_distance(const Footprint& hull, Vec2 point) {
  if (hull.is_round()) return norm(point) - hull.enclosing_radius();
  const Polygon& corners = hull.corners();
  double least = kInfinity;
  for (std::size_t i = 0, before = corners.size() - 1; i < corners.size(); before = i++) {
    least = std::min(least, squared_norm(point - Segment{corners[before], corners[i]}.closest_to(point)));
  }
  const bool inside = squared_norm(point) < squared(hull.enclosing_radius()) && contains(corners, point);
  return inside ? -std::sqrt(least) : std::sqrt(least);
}

}  // namespace

ScalarDwa::ScalarDwa(const GroundVehicle& vehicle, Effort effort)
    : dwa_(dwa_for(vehicle)), hull_(vehicle.footprint), period_(1 / vehicle.lidar->rate), effort_(effort) {}

DwaChoice ScalarDwa::choose(const DwaScene& scene) const {
  const std::vector<Twist> commands = dwa_.candidates(scene.current, scene.wanted);
  const std::vector<StoppingPath> paths = stopping_paths(dwa_, scene.current, commands);
  const int intervals = dwa_.intervals_for(paths);
  DwaChoice best{dwa_.braking(scene.current)};
  double best_score = -kInfinity;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const double margin = margin_of(paths[i], intervals, scene.hazards);
    if (margin < 0) continue;
    if (const double score = dwa_.score(commands[i], scene.wanted, margin); score > best_score) {
      best_score = score;
      best = {commands[i], true, margin};
    }
  }
  return best;
}

double ScalarDwa::margin_of(const StoppingPath& path, int intervals, std::span<const Hazard> hazards) const {
  const bool prunes = effort_ == Effort::kPruned;
  double least = dwa_.comfort();
  for (int interval = 0; interval <= intervals; ++interval) {
    const double share = static_cast<double>(interval) / intervals;
    const Pose2 pose = path.at(share);
    const Vec2 unturn = direction(-pose.heading);
    // Under even braking, what is left of the way goes with the square of what is left of the time.
    const double time = period_ + path.braking_time * (1 - std::sqrt(1 - share));
    for (const Hazard& hazard : hazards) {
      const Vec2 offset = hazard.position + time * hazard.velocity - pose.position;
      if (prunes && squared_norm(offset) >= squared(hull_.enclosing_radius() + hazard.keep + least)) continue;
      least = std::min(least, signed_distance(hull_, rotated(offset, unturn)) - hazard.keep);
      if (prunes && least < 0) return least;
    }
  }
  return least;
}

std::vector<StoppingPath> stopping_paths(const Dwa& dwa, Twist current, std::span<const Twist> commands) {
  std::vector<StoppingPath> paths(commands.size());
  std::ranges::transform(commands, paths.begin(),
                         [&](Twist command) { return dwa.stopping_path(current, command); });
  return paths;
}

}  // namespace wayfield::bench

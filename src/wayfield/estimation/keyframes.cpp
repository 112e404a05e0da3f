#include "wayfield/estimation/keyframes.hpp"

#include "wayfield/core/motion.hpp"

namespace wayfield {
namespace {

/// Further off, a degree of tilt or of heading draws a second wall.
constexpr double kFurthestDrawn = 35;  // m

}  // namespace

Keyframe::Keyframe(TrackedSweep tracked, Vec2 lidar)
    : pose(tracked.pose),
      by_wheels(tracked.by_wheels),
      information(tracked.information),
      broke(tracked.broke),
      points(std::move(tracked.shape.landmarks)),
      origin(lidar) {
  const std::vector<Beam>& beams = tracked.beams;
  hits.reserve(std::ranges::count(beams, true, &Beam::hit));
  for (std::size_t i = 0; i < beams.size(); ++i) {
    // A lone beam with no return is a dropout more often than a gap.
    const bool open = (i == 0 || !beams[i - 1].hit) && (i + 1 == beams.size() || !beams[i + 1].hit);
    const bool near = squared_norm(beams[i].end() - lidar) < squared(kFurthestDrawn);
    if (beams[i].hit || open) (beams[i].hit && near ? hits : misses).push_back({beams[i].x, beams[i].y});
  }
  misses.shrink_to_fit();
}

std::vector<Pose2> poses_of(std::span<const Keyframe> keyframes) {
  std::vector<Pose2> poses(keyframes.size());
  std::ranges::transform(keyframes, poses.begin(), &Keyframe::pose);
  return poses;
}

std::vector<std::size_t> spaced_out(std::span<const Pose2> poses, double length, double turn) {
  std::vector<std::size_t> picked{0};
  double turned = 0;
  double driven = 0;
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const Pose2 step = step_between(poses[i - 1], poses[i]);
    driven += norm(step.position);
    turned += std::abs(step.heading);
    if (driven < length && turned < turn && i + 1 < poses.size()) continue;
    picked.push_back(i);
    driven = turned = 0;
  }
  return picked;
}

std::vector<Pose2> carried_along(std::span<const Pose2> poses, std::span<const std::size_t> anchors,
                                 std::span<const Pose2> moved) {
  std::vector<double> way(poses.size());
  for (std::size_t i = 1; i < poses.size(); ++i) {
    const Pose2 step = step_between(poses[i - 1], poses[i]);
    way[i] = way[i - 1] + norm(step.position) + std::abs(step.heading) + 1e-9;
  }
  std::vector<Pose2> carried(poses.size());
  std::size_t next = 0;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    while (next < anchors.size() && anchors[next] <= i) ++next;
    const auto with = [&](std::size_t anchor) {
      return composed(moved[anchor], relative_to(poses[anchors[anchor]], poses[i]));
    };
    if (next == 0 || next == anchors.size()) {
      carried[i] = with(next == 0 ? 0 : next - 1);
    } else {
      const double from = way[anchors[next - 1]];
      carried[i] = interpolated(with(next - 1), with(next), (way[i] - from) / (way[anchors[next]] - from));
    }
  }
  return carried;
}

}  // namespace wayfield

#include "wayfield/estimation/keyframes.hpp"

#include "wayfield/core/motion.hpp"

namespace wayfield {
namespace {

/// Further off, a degree of tilt or of heading draws a second wall.
constexpr double kFurthestDrawn = 35;  // m

}  // namespace

ShortVectors::ShortVectors(std::span<const Vec2> vectors) : pairs_(vectors.size()) {
  constexpr double kMost = 32767;
  double longest = 1e-9;
  for (const Vec2 vector : vectors)
    longest = std::max(longest, std::max(std::abs(vector.x), std::abs(vector.y)));
  unit_ = static_cast<float>(longest / kMost);
  const auto shortened = [scale = 1.0 / unit_](double value) {
    return static_cast<std::int16_t>(floor_to_int(scale * value + 0.5));
  };
  for (std::size_t i = 0; i < vectors.size(); ++i)
    pairs_[i] = {shortened(vectors[i].x), shortened(vectors[i].y)};
}

Keyframe::Keyframe(const TrackedSweep& tracked, Vec2 lidar)
    : pose(tracked.pose), by_wheels(tracked.by_wheels), information(tracked.information), origin(lidar) {
  const std::vector<Beam>& beams = tracked.beams;
  std::vector<Vec2> ended;
  std::vector<Vec2> open;
  ended.reserve(beams.size());
  open.reserve(beams.size());
  for (std::size_t i = 0; i < beams.size(); ++i) {
    // A lone beam with no return is a dropout more often than a gap.
    const bool in_gap = (i == 0 || !beams[i - 1].hit) && (i + 1 == beams.size() || !beams[i + 1].hit);
    const Vec2 ray = beams[i].end() - lidar;
    const bool near = squared_norm(ray) < squared(kFurthestDrawn);
    if (beams[i].hit || in_gap) (beams[i].hit && near ? ended : open).push_back(ray);
  }
  hits = ShortVectors(ended);
  misses = ShortVectors(open);

  const SurfacePoints& landmarks = tracked.shape.landmarks;
  const auto shortened = [&](Vec2 SurfacePoint::*part) {
    std::vector<Vec2> parts(landmarks.size());
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = landmarks[i].*part;
    return ShortVectors(parts);
  };
  positions_ = shortened(&SurfacePoint::position);
  normals_ = shortened(&SurfacePoint::normal);
}

SurfacePoints Keyframe::points() const {
  return {positions_.size(), [&](std::size_t i) { return SurfacePoint{positions_[i], normals_[i]}; }};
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

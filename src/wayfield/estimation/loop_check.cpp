#include "wayfield/estimation/loop_check.hpp"

namespace wayfield {
namespace {

/// A keyframe's shortest hit on each bearing.
class Depths {
 public:
  explicit Depths(const ShortVectors& hits) {
    ranges_.fill(kInfinity);
    for (std::size_t i = 0; i < hits.size(); ++i) {
      const int bearing = bearing_of(hits[i]);
      ranges_[bearing] = std::min(ranges_[bearing], norm(hits[i]));
    }
  }

  /// By how much the beams near a point went on past it; infinite if none hit anything.
  [[nodiscard]] double beyond(Vec2 ray) const {
    const int bearing = bearing_of(ray) + kBearings;
    return std::min({ranges_[(bearing - 1) % kBearings], ranges_[bearing % kBearings],
                     ranges_[(bearing + 1) % kBearings]}) -
           norm(ray);
  }

 private:
  static constexpr int kBearings = 360;

  static int bearing_of(Vec2 ray) {
    return static_cast<int>((heading_of(ray) / (2 * kPi) + 1) * kBearings) % kBearings;
  }

  std::array<double, kBearings> ranges_{};
};

/// Of the surfaces round one node that the scans round another bear on, the share that they saw through.
double conflict_of(const NodeChain& chain, int from, int to, const Pose2& step) {
  constexpr std::size_t kEachSide = 32;
  constexpr double kOnSurface = 0.2;      // m
  constexpr double kFurthestJudged = 12;  // m
  constexpr int kBenefitOfDoubt = 50;
  const std::vector<SurfacePoint> surfaces = chain.surfaces_round(from, kEachSide, 1).points(3);
  int agreeing = kBenefitOfDoubt;
  int seen_through = 0;
  const std::span<const Keyframe> stretch = chain.stretch_round(to, kEachSide);
  for (std::size_t i = 0; i < stretch.size(); i += 4) {
    const Keyframe& keyframe = stretch[i];
    const Depths depths(keyframe.hits);
    const Pose2 lidar =
        composed(composed(step, relative_to(chain.tracked(to), keyframe.pose)), {keyframe.origin});
    const Vec2 back = direction(-lidar.heading);
    for (const SurfacePoint& surface : surfaces) {
      const Vec2 ray = rotated(surface.position - lidar.position, back);
      if (squared_norm(ray) > squared(kFurthestJudged)) continue;
      const double beyond = depths.beyond(ray);
      if (std::isfinite(beyond) && beyond > -kOnSurface) ++(beyond < kOnSurface ? agreeing : seen_through);
    }
  }
  return static_cast<double>(seen_through) / (seen_through + agreeing);
}

}  // namespace

bool is_denied(const NodeChain& chain, const PoseGraph::Edge& loop) {
  // Things get moved between visits, and leaves and slopes show differently from each side.
  constexpr double kUsualConflict = 0.12;
  const auto own = [&](int node) { return conflict_of(chain, node, node, {}); };
  const double conflict = conflict_of(chain, loop.from, loop.to, loop.step);
  return conflict > kUsualConflict && conflict > kUsualConflict + 3 * (own(loop.from) + own(loop.to));
}

}  // namespace wayfield

#include "wayfield/estimation/wall_depth.hpp"

#include "wayfield/core/motion.hpp"
#include "wayfield/estimation/scan_matcher.hpp"

namespace wayfield {
namespace {

constexpr double kHarmlessDepth = 0.03;  // m
constexpr double kClearLead = 0.03;
constexpr int kViewsRemembered = 100;

}  // namespace

void WallDepth::learn(const SurfaceMap& surfaces, const SurfacePoints& points, const Pose2& pose) {
  if (depth_ < kHarmlessDepth || (last_view_ && is_near(*last_view_, pose, 0.5, 0.5))) return;
  last_view_ = pose;
  views_ = std::min(views_ + 1, kViewsRemembered);
  const Guess guess{pose, 0.2, 0.05};
  lead_ += (match(surfaces, sunk(points), guess).fit - match(surfaces, points, guess).fit - lead_) / views_;
}

SurfacePoints WallDepth::adapted(SurfacePoints points) const {
  return lead_ > kClearLead ? sunk(points) : std::move(points);
}

SurfacePoints WallDepth::sunk(const SurfacePoints& points) const {
  return {points.size(), [&](std::size_t i) {
            const auto [position, normal] = points[i];
            return SurfacePoint{position - depth_ * normal, normal};
          }};
}

}  // namespace wayfield

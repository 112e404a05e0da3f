#include "wayfield/estimation/hunt.hpp"

namespace wayfield {

Hunt::Hunt(KnownGround& ground, SurfacePoints points, Vec2 lidar)
    : ground_(&ground), points_(std::move(points)), lidar_(lidar), search_(ground.everywhere(), points_) {}

bool Hunt::advance(bool briefly) {
  constexpr double kPosesInAFewMs = 4e6;
  return search_.advance(briefly ? kPosesInAFewMs : kInfinity);
}

std::vector<Hunt::Find> Hunt::finds() const {
  constexpr std::size_t kMostPeaks = 128;
  std::vector<Find> finds;
  for (const Pose2& peak : search_.peaks(kMostPeaks, [&](Vec2 at) { return ground_->is_free(at); })) {
    const Match found = match(ground_->surfaces(), points_, {peak, 0.3, 0.3});
    const bool known =
        std::ranges::any_of(finds, [&](const Find& find) { return is_same_place(find.pose, found.pose); });
    if (found.fit >= kLeastScore && !known)
      finds.push_back({found.pose, found.fit - ground_->conflict(points_, found.pose, lidar_)});
  }
  std::ranges::stable_sort(finds, std::greater(), &Find::score);
  const double least = finds.empty() ? 0 : std::max(finds.front().score - kRivalMargin, kLeastScore);
  std::erase_if(finds, [&](const Find& find) { return find.score < least; });
  return finds;
}

}  // namespace wayfield

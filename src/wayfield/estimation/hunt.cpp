#include "wayfield/estimation/hunt.hpp"

#include "wayfield/estimation/hypothesis.hpp"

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
  for (const Pose2& peak : search_.peaks(kMostPeaks)) {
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

Match match_round(const KnownGround& ground, const SurfacePoints& points, const Pose2& start) {
  constexpr Vec2 kReach{0.8, 0.8};
  Match best = match(ground.surfaces(), points, {start, 0.2, 0.1});
  if (best.fit >= Hypothesis::kSureScore) return best;
  const SearchGround near(ground.surfaces().points(), {start.position - kReach, start.position + kReach});
  PoseSearch search(near, points, start.heading, 0.5);
  search.advance();
  const double to_beat = std::max(best.fit + Hypothesis::kSuddenDrop, Hypothesis::kFairScore);
  for (const Pose2& peak : search.peaks(8)) {
    const Match found = match(ground.surfaces(), points, {peak});
    if (found.fit > std::max(best.fit, to_beat)) best = found;
  }
  return best;
}

}  // namespace wayfield

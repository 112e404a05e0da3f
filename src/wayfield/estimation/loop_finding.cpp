#include "wayfield/estimation/loop_finding.hpp"

#include <tuple>

#include "wayfield/core/threads.hpp"
#include "wayfield/estimation/pose_search.hpp"

namespace wayfield {
namespace {

/// Keyframes to each side that make up what a view is matched to. Neighbours see much the same, so it takes
/// only some.
constexpr std::size_t kPlaceKeyframes = 16;
constexpr std::size_t kPlaceStride = 2;
constexpr double kLeastLead = 0.12;

struct Recognition {
  Match match;
  double lead;
};

/// Where a view lies in a place, within the drift of where it is expected.
std::optional<Recognition> recognise(const SurfaceMap& place, const SurfacePoints& view,
                                     const Pose2& expected, const PoseDrift& drift) {
  constexpr std::size_t kMostPeaks = 6;
  constexpr double kShortDrift = 3;  // m
  constexpr double kLeastFit = 0.25;
  /// The search drops poses that score much worse, so of a longer lead nothing is known.
  constexpr double kLongestLead = 0.35;
  const Vec2 reach{drift.position, drift.position};
  double range = 0;
  for (const Vec2 point : view.sample(view.size())) range = std::max(range, squared_norm(point));
  const SearchGround ground(place.points(), {expected.position - reach, expected.position + reach},
                            std::sqrt(range));
  PoseSearch search(ground, view, expected.heading, drift.heading);
  search.advance();

  std::vector<Match> matches{match(place, view, {expected})};
  for (const Pose2& peak : search.peaks(kMostPeaks)) matches.push_back(match(place, view, {peak}));
  // After a short way, nearness to the expected pose tells identical rows apart. After a long one, it would
  // mislead.
  const double per_square = drift.position < kShortDrift ? kLongestLead / squared(drift.position) : 0;
  const auto merit = [&](const Match& found) {
    // A firm match right on the expected pose is no coincidence, however long the way.
    const bool spot_on =
        is_near(found.pose, expected, 0.15, 0.02) && found.information.worst_variance() < squared(0.02);
    return spot_on ? (1 + kLongestLead) * found.fit
                   : found.fit / (1 + per_square * squared_norm(found.pose.position - expected.position));
  };
  const Match best = std::ranges::max(matches, {}, merit);
  if (best.fit < kLeastFit || !is_near(best.pose, expected, 1.5 * drift.position, 1.5 * drift.heading))
    return std::nullopt;
  double lead = kLongestLead;
  for (const Match& other : matches) {
    if (!is_near(other.pose, best.pose, 0.2, 0.05)) lead = std::min(lead, 1 - merit(other) / merit(best));
  }
  return Recognition{best, lead};
}

/// A long place may be bent, so a loop is tied to the part of it that the view fits best.
std::pair<int, Match> best_part(const NodeChain& chain, int visit, std::size_t each_side, int node_count,
                                const SurfacePoints& view, const Pose2& pose) {
  const std::span<const std::size_t> nodes = chain.nodes();
  std::vector<std::pair<int, Match>> parts{{visit, {}}};
  for (int part = visit % 2; part < node_count && nodes[part] + kPlaceKeyframes <= nodes[visit] + each_side;
       part += 2) {
    if (part != visit && nodes[part] + each_side >= nodes[visit]) parts.emplace_back(part, Match{});
  }
  parallel_for(static_cast<int>(parts.size()), [&](int i) {
    auto& [part, found] = parts[i];
    const Pose2 guess = relative_to(chain.tracked(part), composed(chain.tracked(visit), pose));
    found = match(chain.surfaces_round(part, kPlaceKeyframes, kPlaceStride), view, {guess});
  });
  return std::ranges::max(parts, {}, [](const auto& part) { return part.second.fit; });
}

}  // namespace

SurfacePoints view_from(const NodeChain& chain, int node, std::size_t each_side) {
  constexpr std::size_t kMostPoints = 400;
  const SurfaceMap map = chain.surfaces_round(node, each_side, 1);
  // Those that were hit more than once, if there are enough.
  std::vector<SurfacePoint> points = map.points(2);
  if (points.size() < kMostPoints / 4) points = map.points();
  const std::size_t count = std::min(points.size(), kMostPoints);
  return {count, [&](std::size_t i) { return points[i * points.size() / count]; }};
}

std::optional<Claim> claim_of(const NodeChain& chain, std::span<const Pose2> poses, int visit, int node,
                              const SurfacePoints& view, const PoseDrift& drift) {
  const std::size_t each_side = std::min(kPlaceKeyframes + static_cast<std::size_t>(2 * drift.position),
                                         chain.nodes()[node] - kViewKeyframes - chain.nodes()[visit]);
  const std::optional<Recognition> found = recognise(chain.surfaces_round(visit, each_side, kPlaceStride),
                                                     view, relative_to(poses[visit], poses[node]), drift);
  if (!found || found->lead < kLeastLead) return std::nullopt;
  auto [anchor, best] = std::pair(visit, found->match);
  if (each_side > 2 * kPlaceKeyframes)
    std::tie(anchor, best) =
        best_part(chain, visit, each_side, static_cast<int>(poses.size()), view, best.pose);
  // The points of a view are not independent, and none of the axes may be left with no hold at all.
  const Information information =
      (0.2 * best.information + Information::of(10, 1))
          .blurred_by(Information::of(NodeChain::kLeastPositionError, NodeChain::kLeastHeadingError));
  const Pose2& step = best.pose;
  return Claim{
      {anchor, node, step, information, true, NodeChain::length_of(information, norm(step.position))},
      found->lead};
}

}  // namespace wayfield

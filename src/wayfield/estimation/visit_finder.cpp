#include "wayfield/estimation/visit_finder.hpp"

#include <utility>

namespace wayfield {
namespace {

constexpr double kShortestLoop = 12;  // m
constexpr double kNearWay = 60;       // m
/// Keyframes. A closer loop would only repeat what the tracker made of the same scans.
constexpr std::size_t kLeastGap = 60;
/// Far nodes are measured afresh only this often, as that takes the whole graph.
constexpr int kNodesPerSurvey = 16;
constexpr int kMostVisits = 2;  // To one place, facing one way.
/// Nodes to each side of one that is offered or stood at, through which its loops are reached.
constexpr int kApproach = 32;

}  // namespace

Vec2 VisitFinder::middle_of(int node) const {
  return composed(graph_.poses()[node], {chain_.sight(node).middle}).position;
}

std::vector<double> VisitFinder::ways_within(double longest) const {
  return graph_.ways_from(node_, longest,
                          [&](int other) { return !open_[other] && std::abs(other - node_) > kApproach; });
}

void VisitFinder::stand_at(int node) {
  node_ = node;
  near_ways_ = ways_within(kNearWay);
  if (surveyed_ >= 0 && std::abs(node - surveyed_) < kNodesPerSurvey && near_ways_[surveyed_] < kNearWay)
    return;
  surveyed_ = node;
  far_ways_ = ways_within(kLongestWay);
}

double VisitFinder::way_to(int other) const {
  if (near_ways_[other] < kNearWay || other >= std::ssize(far_ways_)) return near_ways_[other];
  return std::min(far_ways_[other] + near_ways_[surveyed_], kLongestWay);
}

double VisitFinder::shortest_loop() const { return std::max(kShortestLoop, 2 * chain_.sight(node_).radius); }

std::vector<int> VisitFinder::visits() const {
  const Vec2 middle = middle_of(node_);
  const double radius = std::max(chain_.sight(node_).radius, 2.0);
  const double furthest = radius + PoseDrift(kLongestWay).position;
  std::vector<int> visits;
  int last_near = -2;
  double least_gap = 0;
  for (const auto& [other, other_middle] : offers_) {
    if (squared_norm(other_middle - middle) > squared(furthest)) continue;
    if (chain_.nodes()[other] + kLeastGap >= chain_.nodes()[node_]) break;
    const double gap = distance(other_middle, middle);
    const double way = way_to(other);
    if (way <= shortest_loop() + gap ||
        gap >= std::clamp(chain_.sight(other).radius, 2.0, radius) + PoseDrift(way).position) {
      continue;
    }
    if (std::exchange(last_near, other) + 1 != other) {
      visits.push_back(other);
      least_gap = gap;
    } else if (gap < least_gap) {
      visits.back() = other;
      least_gap = gap;
    }
  }
  std::ranges::stable_sort(visits, std::greater(), [&](int other) { return way_to(other); });
  return visits;
}

void VisitFinder::offer() {
  int visits = 0;
  int last_seen = -kApproach;
  for (const Offer& known : offers_) {
    if (near_ways_[known.node] >= kNearWay ||
        !is_near(graph_.poses()[known.node], graph_.poses()[node_], NodeChain::kNodeDistance, 1)) {
      continue;
    }
    if (known.node - std::exchange(last_seen, known.node) > 2) ++visits;
  }
  // Its own visit does not count.
  if (visits - static_cast<int>(node_ - last_seen <= 2) >= kMostVisits) return;
  offers_.push_back({node_, middle_of(node_)});
  std::fill(open_.begin() + std::max(node_ - kApproach, 0),
            open_.begin() + std::min(node_ + kApproach, chain_.size()), true);
}

void VisitFinder::refresh() {
  for (Offer& known : offers_) known.middle = middle_of(known.node);
  surveyed_ = -1;
}

}  // namespace wayfield

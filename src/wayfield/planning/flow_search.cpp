#include "wayfield/planning/flow_search.hpp"

#include <numeric>
#include <queue>

#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/clearance.hpp"

namespace wayfield {
namespace {

/// The paper's β and γ, with its α at 1.
constexpr double kClosenessWeight = 0.5;
constexpr double kDeviationWeight = 0.1;
/// The flow is strong where it has this share of the least speed along its main stream.
constexpr double kStrongShare = 0.25;
constexpr int kNeighbours = 20;

/// A* between two of `count` nodes; empty if there is no way. `expand(node, offer)` calls `offer(other,
/// cost_of)` for each edge. No edge costs less than its length, so most never have their cost worked out.
template <typename PlaceOf, typename Expand>
std::vector<int> cheapest_way(int count, std::pair<int, int> ends, const PlaceOf& place_of,
                              const Expand& expand) {
  const int goal = ends.second;
  std::vector<double> costs(count, kInfinity);
  std::vector<int> parents(count, -1);
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
  const auto bound = [&](int node) { return costs[node] + distance(place_of(node), place_of(goal)); };
  costs[ends.first] = 0;
  for (open.emplace(bound(ends.first), ends.first); !open.empty() && open.top().second != goal;) {
    const int node = open.top().second;
    const bool outdated = open.top().first > bound(node);
    open.pop();
    if (outdated) continue;
    expand(node, [&](int other, const auto& cost_of) {
      const Segment edge{place_of(node), place_of(other)};
      if (costs[node] + distance(edge.from, edge.to) >= costs[other]) return;
      const double cost = costs[node] + cost_of(edge);
      if (cost >= costs[other]) return;
      costs[other] = cost;
      parents[other] = node;
      open.emplace(bound(other), other);
    });
  }
  std::vector<int> way;
  for (int node = goal; node >= 0 && !open.empty(); node = parents[node]) way.push_back(node);
  std::ranges::reverse(way);
  return way;
}

}  // namespace

FlowSearch::FlowSearch(const DistanceField& field, const Flow& flow, Ends ends, double safe_radius,
                       double preferred_radius)
    : field_(field),
      flow_(flow),
      ends_(ends),
      safe_radius_(safe_radius),
      preferred_radius_(preferred_radius),
      speeds_(flow.mesh().size()) {
  for (int leaf = 0; leaf < flow.mesh().size(); ++leaf)
    speeds_[leaf] = flow.reaches(leaf) ? static_cast<float>(norm(flow.velocity(leaf))) : -1;
  // The two ends are left out, as the flow there goes every way at once.
  double least = kInfinity;
  for (int leaf = ends.start_leaf; (leaf = leaf_after(leaf, nullptr)) >= 0 && leaf != flow.goal_leaf();)
    least = std::min<double>(least, speeds_[leaf]);
  least_strong_speed_ = kStrongShare * (std::isfinite(least) ? least : speeds_[ends.start_leaf]);
}

int FlowSearch::leaf_after(int leaf, Random* random) const {
  int next = -1;
  double total = 0;
  double strongest = 0;
  for (const FlowMesh::Link& link : flow_.mesh().links(leaf)) {
    const double outflow = flow_.outflow(leaf, link);
    if (outflow <= 0) continue;
    total += outflow;
    if (random != nullptr ? random->uniform() * total <= outflow : outflow > strongest) next = link.to;
    strongest = std::max(strongest, outflow);
  }
  return next;
}

Polyline FlowSearch::line_through(std::span<const int> leaves) const {
  const auto centre_near = [&](int leaf, Vec2 point) {
    const auto [low, high] = flow_.mesh()[leaf].box();
    return centre_of(cell_at(Box{low, high - Vec2{0.5, 0.5}}.closest_to(point)));
  };
  Polyline line{ends_.start};
  extend(line, centre_near(leaves.front(), ends_.start));
  for (std::size_t i = 1; i < leaves.size(); ++i) {
    const Segment face = flow_.mesh().face_between(leaves[i - 1], leaves[i]);
    for (const int leaf : leaves.subspan(i - 1, 2))
      extend(line, centre_near(leaf, between(face.from, face.to, 0.5)));
  }
  extend(line, centre_near(leaves.back(), flow_.goal()));
  extend(line, flow_.goal());
  return line;
}

Polyline FlowSearch::way_of_a_drop(Random& random) const {
  std::vector<int> leaves{ends_.start_leaf};
  while (leaves.back() != flow_.goal_leaf()) {
    leaves.push_back(leaf_after(leaves.back(), &random));
    if (leaves.back() < 0) return {};
  }
  return line_through(leaves);
}

Polyline FlowSearch::shortest_way_downstream(int& expanded_nodes) const {
  const FlowMesh& mesh = flow_.mesh();
  const auto place_of = [&](int leaf) { return mesh[leaf].middle(); };
  const std::vector<int> leaves = cheapest_way(
      mesh.size(), {ends_.start_leaf, flow_.goal_leaf()}, place_of, [&](int leaf, const auto& offer) {
        ++expanded_nodes;
        for (const FlowMesh::Link& link : mesh.links(leaf)) {
          if (flow_.pressure(link.to) < flow_.pressure(leaf))
            offer(link.to, [&](Segment edge) { return distance(edge.from, edge.to); });
        }
      });
  return leaves.empty() ? Polyline{} : line_through(leaves);
}

std::vector<Vec2> FlowSearch::spread(int count, const std::function<double(int)>& weight_of) const {
  std::vector<double> weights(speeds_.size());
  for (int leaf = 0; leaf < std::ssize(weights); ++leaf) weights[leaf] = weight_of(leaf);
  const double share = std::accumulate(weights.begin(), weights.end(), 0.0) / count;
  // Leaves lie in the order of a space-filling curve, so that this is even.
  std::vector<Vec2> points;
  double owed = share / 2;
  for (int leaf = 0; leaf < std::ssize(weights) && share > 0; ++leaf) {
    owed += weights[leaf];
    if (owed < share) continue;
    owed = std::fmod(owed, share);
    points.push_back(flow_.mesh()[leaf].middle());
  }
  return points;
}

double FlowSearch::cost_of(Segment segment) const {
  const Vec2 along = segment.to - segment.from;
  const double length = norm(along);
  const int probes = 1 + static_cast<int>(std::min(length / std::max(preferred_radius_, 4.0), 30.0));
  double penalty = 0;
  for (int probe = 0; probe < probes && length > 0; ++probe) {
    const Vec2 point = between(segment.from, segment.to, (probe + 0.5) / probes);
    const double short_of = preferred_radius_ - std::max(rough_clearance(field_, point), safe_radius_);
    if (short_of > 0) penalty += kClosenessWeight * short_of / (preferred_radius_ - safe_radius_);
    const int leaf = flow_.mesh().leaf_at(cell_at(point));
    const double alignment =
        leaf >= 0 && speeds_[leaf] > 0 ? dot(flow_.velocity(leaf), along) / (speeds_[leaf] * length) : 1;
    penalty += kDeviationWeight * (1 - std::min(alignment, 1.0)) / 2;
  }
  return length * (1 + penalty / probes);
}

double FlowSearch::cost_of(std::span<const Vec2> line) const {
  double cost = 0;
  for (std::size_t i = 1; i < line.size(); ++i) cost += cost_of(Segment{line[i - 1], line[i]});
  return cost;
}

Polyline FlowSearch::through_samples(int count, int& expanded_nodes) {
  samples_ = spread(
      count, [&](int leaf) { return is_strong(leaf) ? speeds_[leaf] * flow_.mesh()[leaf].area() : 0; });
  std::vector<Vec2> points{flow_.goal(), ends_.start};
  points.insert(points.end(), samples_.begin(), samples_.end());
  std::vector<std::pair<double, int>> near(points.size());
  const auto place_of = [&](int node) { return points[node]; };
  const auto join = [&](int node, const auto& offer) {
    ++expanded_nodes;
    for (int i = 0; i < std::ssize(points); ++i)
      near[i] = {i == 0 ? 0 : squared_norm(points[i] - points[node]), i};
    const auto end = near.begin() + std::min<std::ptrdiff_t>(kNeighbours, std::ssize(near));
    std::ranges::nth_element(near, end);
    for (const auto& [square, other] : std::span(near.begin(), end))
      offer(other,
            [&](Segment edge) { return is_clear(field_, edge, safe_radius_) ? cost_of(edge) : kInfinity; });
  };
  Polyline line;
  for (const int node : cheapest_way(static_cast<int>(points.size()), {1, 0}, place_of, join))
    extend(line, points[node]);
  return line;
}

FlowPicture FlowSearch::picture(const Flow& shown) const {
  constexpr int kStreamlines = 80;
  constexpr std::size_t kMostPointsEach = 1500;
  const FlowMesh& mesh = flow_.mesh();
  const double at_start = shown.pressure(ends_.start_leaf);
  FlowPicture picture{.samples = samples_};
  for (int leaf = 0; leaf < mesh.size(); ++leaf) {
    if (!flow_.reaches(leaf)) continue;
    picture.patches.push_back({mesh[leaf].middle(), 1.0 * mesh[leaf].side,
                               shown.pressure(leaf) / (at_start > 0 ? at_start : 1), is_strong(leaf)});
  }
  for (const Vec2 seed :
       spread(kStreamlines, [&](int leaf) { return flow_.reaches(leaf) ? mesh[leaf].area() : 0; })) {
    Polyline& line = picture.streamlines.emplace_back(shown.streamline(seed));
    line.resize(std::min(line.size(), kMostPointsEach));
  }
  return picture;
}

}  // namespace wayfield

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
  for (auto link = way_out_of(ends.start_leaf, Draw::kFlow, nullptr); link && link->to != flow.goal_leaf();
       link = way_out_of(link->to, Draw::kFlow, nullptr))
    least = std::min<double>(least, speeds_[link->to]);
  least_strong_speed_ = kStrongShare * (std::isfinite(least) ? least : speeds_[ends.start_leaf]);
}

std::optional<FlowMesh::Link> FlowSearch::way_out_of(int leaf, Draw draw, Random* random) const {
  std::optional<FlowMesh::Link> way;
  double so_far = 0;
  for (const FlowMesh::Link& link : flow_.mesh().links(leaf)) {
    const double pull = draw == Draw::kFlow ? flow_.outflow(leaf, link)
                                            : link.width * (flow_.pressure(leaf) - flow_.pressure(link.to)) /
                                                  (flow_.mesh()[leaf].side + flow_.mesh()[link.to].side);
    if (pull <= 0) continue;
    if (random != nullptr ? random->uniform() * (so_far + pull) <= pull : pull > so_far) way = link;
    so_far = random != nullptr ? so_far + pull : std::max(so_far, pull);
  }
  return way;
}

Polyline FlowSearch::way_of_a_drop(Draw draw, Random* random) const {
  const FlowMesh& mesh = flow_.mesh();
  const auto centre_near = [&](int leaf, Vec2 point) {
    const auto [low, high] = mesh[leaf].box();
    return centre_of(cell_at(Box{low, high - Vec2{0.5, 0.5}}.closest_to(point)));
  };
  Polyline line{ends_.start};
  extend(line, centre_near(ends_.start_leaf, ends_.start));
  for (int leaf = ends_.start_leaf; leaf != flow_.goal_leaf();) {
    const std::optional<FlowMesh::Link> link = way_out_of(leaf, draw, random);
    if (!link) return {};
    const Segment face = mesh.face_of(leaf, *link);
    const Vec2 middle = between(face.from, face.to, 0.5);
    extend(line, centre_near(leaf, middle));
    extend(line, centre_near(leaf = link->to, middle));
  }
  extend(line, centre_near(flow_.goal_leaf(), flow_.goal()));
  extend(line, flow_.goal());
  return line;
}

std::vector<Vec2> FlowSearch::spread(int count, const std::function<double(int)>& weight_of) const {
  std::vector<double> weights(speeds_.size());
  for (int leaf = 0; leaf < std::ssize(weights); ++leaf) weights[leaf] = weight_of(leaf);
  const double share = std::accumulate(weights.begin(), weights.end(), 0.0) / count;
  // Leaves lie in the order of a space-filling curve, so that this is even.
  std::vector<Vec2> points;
  double owed = share / 2;
  for (int leaf = 0; leaf < std::ssize(weights) && share > 0; ++leaf) {
    if ((owed += weights[leaf]) < share) continue;
    owed = std::fmod(owed, share);
    points.push_back(flow_.mesh()[leaf].middle());
  }
  return points;
}

double FlowSearch::cost_of(Segment segment) const {
  constexpr int kProbes = 3;
  const Vec2 along = segment.to - segment.from;
  const double length = norm(along);
  double penalty = 0;
  for (int probe = 0; probe < kProbes && length > 0; ++probe) {
    const Vec2 point = between(segment.from, segment.to, (probe + 0.5) / kProbes);
    const double short_of = preferred_radius_ - std::max(rough_clearance(field_, point), safe_radius_);
    if (short_of > 0) penalty += kClosenessWeight * short_of / (preferred_radius_ - safe_radius_);
    const int leaf = flow_.mesh().leaf_at(cell_at(point));
    const double alignment =
        leaf >= 0 && speeds_[leaf] > 0 ? dot(flow_.velocity(leaf), along) / (speeds_[leaf] * length) : 1;
    penalty += kDeviationWeight * (1 - std::min(alignment, 1.0)) / 2;
  }
  return length * (1 + penalty / kProbes);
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
  std::vector<double> costs(points.size(), kInfinity);
  std::vector<int> parents(points.size(), -1);
  std::vector<std::pair<double, int>> near(points.size());
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
  const auto bound = [&](int node) { return costs[node] + distance(points[node], points[0]); };
  costs[1] = 0;
  for (open.emplace(bound(1), 1); !open.empty() && open.top().second != 0;) {
    const auto [promised, node] = open.top();
    open.pop();
    if (promised > bound(node)) continue;
    ++expanded_nodes;
    for (int i = 0; i < std::ssize(points); ++i)
      near[i] = {i == 0 ? 0 : squared_norm(points[i] - points[node]), i};
    const auto end = near.begin() + std::min<std::ptrdiff_t>(kNeighbours, std::ssize(near));
    std::ranges::nth_element(near, end);
    for (const auto& [square, other] : std::span(near.begin(), end)) {
      const Segment edge{points[node], points[other]};
      if (costs[node] + distance(edge.from, edge.to) >= costs[other] || !is_clear(field_, edge, safe_radius_))
        continue;
      const double cost = costs[node] + cost_of(edge);
      if (cost >= costs[other]) continue;
      costs[other] = cost;
      parents[other] = node;
      open.emplace(bound(other), other);
    }
  }
  Polyline line;
  for (int node = 0; node >= 0 && parents[0] >= 0; node = parents[node]) extend(line, points[node]);
  std::ranges::reverse(line);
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

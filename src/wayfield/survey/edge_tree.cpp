#include "wayfield/survey/edge_tree.hpp"

#include "wayfield/core/ray_crossing.hpp"
#include "wayfield/survey/rings.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kEdgesInRun = 4;

template <typename Shape>
double squared_gap(const Shape& shape, Vec2 point) {
  return squared_norm(point - shape.closest_to(point));
}

/// Of the x axis, within `gap` of an edge. It ends on a circle round a corner, or on a side parallel to the
/// edge.
EdgeTree::Stretch axis_near(Vec2 from, Vec2 to, double gap) {
  EdgeTree::Stretch stretch{kInfinity, -kInfinity};
  const auto hold = [&](double x, double reach) {
    stretch = {std::min(stretch.from, x - reach), std::max(stretch.to, x + reach)};
  };
  for (const Vec2 corner : {from, to}) {
    if (std::abs(corner.y) < gap) hold(corner.x, std::sqrt(squared(gap) - squared(corner.y)));
  }
  if (from.y == to.y) return stretch;
  const Vec2 aside = gap * left_of(unit(to - from));
  for (const Vec2 start : {from + aside, from - aside}) {
    const double share = start.y / (from.y - to.y);
    if (share >= 0 && share <= 1) hold(start.x + share * (to.x - from.x), 0);
  }
  return stretch;
}

}  // namespace

EdgeTree::EdgeTree(const Area& area) {
  std::vector<Node> leaves;
  const auto add = [&](const Polygon& ring) {
    for (std::size_t first = 0; first < ring.size(); first += kEdgesInRun) {
      Polyline corners;
      for (std::size_t i = first; i <= std::min(first + kEdgesInRun, ring.size()); ++i)
        corners.push_back(ring[i % ring.size()]);
      leaves.push_back({bounds_of(corners), corners});
    }
  };
  for_each_ring(area, add);
  if (!leaves.empty()) add_nodes(leaves);
}

void EdgeTree::add_nodes(std::span<Node> leaves) {
  if (leaves.size() == 1) return nodes_.push_back(std::move(leaves[0]));
  Box all = leaves[0].bounds;
  for (const Node& leaf : leaves)
    all = bounds_of(std::array{all.low, all.high, leaf.bounds.low, leaf.bounds.high});
  const Vec2 axis = all.high.x - all.low.x > all.high.y - all.low.y ? Vec2{1, 0} : Vec2{0, 1};
  std::ranges::sort(leaves, {},
                    [&](const Node& leaf) { return dot(leaf.bounds.low + leaf.bounds.high, axis); });
  const std::size_t index = nodes_.size();
  nodes_.push_back({all});
  add_nodes(leaves.first(leaves.size() / 2));
  nodes_[index].second = nodes_.size();
  add_nodes(leaves.subspan(leaves.size() / 2));
}

bool EdgeTree::is_crossed_oddly(std::size_t index, Vec2 point) const {
  const auto& [bounds, corners, second] = nodes_[index];
  if (point.y < bounds.low.y || point.y > bounds.high.y || point.x > bounds.high.x) return false;
  if (corners.empty()) return is_crossed_oddly(index + 1, point) != is_crossed_oddly(second, point);
  bool is_odd = false;
  for (std::size_t i = 1; i < corners.size(); ++i)
    is_odd = is_odd != crosses_ray({corners[i - 1], corners[i]}, point);
  return is_odd;
}

void EdgeTree::lower_gap(std::size_t index, Vec2 point, double& least_squared) const {
  const auto& [bounds, corners, second] = nodes_[index];
  for (std::size_t i = 1; i < corners.size(); ++i)
    least_squared = std::min(least_squared, squared_gap(Segment{corners[i - 1], corners[i]}, point));
  if (!corners.empty()) return;
  std::pair nearer{squared_gap(nodes_[index + 1].bounds, point), index + 1};
  std::pair farther{squared_gap(nodes_[second].bounds, point), second};
  if (farther.first < nearer.first) std::swap(nearer, farther);
  if (nearer.first < least_squared) lower_gap(nearer.second, point, least_squared);
  if (farther.first < least_squared) lower_gap(farther.second, point, least_squared);
}

double EdgeTree::gap_to(Vec2 point, double most) const {
  if (empty()) return most;
  double least_squared = squared(most);
  lower_gap(0, point, least_squared);
  return std::sqrt(least_squared);
}

template <typename Visit>
void EdgeTree::visit_near(std::size_t index, Segment line, const Box& around, const double& gap_squared,
                          const Visit& visit) const {
  const auto& [bounds, corners, second] = nodes_[index];
  // A box is passed over if it is far from the line's own box, or far to one side of the line.
  if (squared_gap(bounds, around.closest_to(bounds.low)) >= gap_squared) return;
  const Vec2 along = line.to - line.from;
  const Vec2 half = (bounds.high - bounds.low) / 2;
  const double aside = std::abs(cross(along, bounds.low + half - line.from)) - std::abs(along.x) * half.y -
                       std::abs(along.y) * half.x;
  if (aside > 0 && squared(aside) >= gap_squared * squared_norm(along)) return;
  if (corners.empty()) {
    visit_near(index + 1, line, around, gap_squared, visit);
    visit_near(second, line, around, gap_squared, visit);
  }
  for (std::size_t i = 1; i < corners.size(); ++i) visit(Segment{corners[i - 1], corners[i]});
}

double EdgeTree::gap_to(Segment line, double most) const {
  if (empty()) return most;
  double least_squared = squared(most);
  visit_near(0, line, bounds_of(std::array{line.from, line.to}), least_squared, [&](Segment edge) {
    least_squared = crosses(line, edge)
                        ? 0
                        : std::min({least_squared, squared_gap(line, edge.from), squared_gap(edge, line.from),
                                    squared_gap(edge, line.to)});
  });
  return std::sqrt(least_squared);
}

void EdgeTree::add_stretches_near(Segment line, double gap, std::vector<Stretch>& stretches) const {
  if (empty()) return;
  const Vec2 along = unit(line.to - line.from);
  const auto seen = [&](Vec2 point) { return rotated(point - line.from, {along.x, -along.y}); };
  visit_near(0, line, bounds_of(std::array{line.from, line.to}), squared(gap), [&](Segment edge) {
    const Stretch stretch = axis_near(seen(edge.from), seen(edge.to), gap);
    if (stretch.from < stretch.to) stretches.push_back(stretch);
  });
}

}  // namespace wayfield

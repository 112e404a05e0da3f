#include "wayfield/planning/ridge_search.hpp"

#include <queue>
#include <tuple>
#include <utility>

#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/clearance.hpp"
#include "wayfield/maps/divide.hpp"
#include "wayfield/planning/index_table.hpp"

namespace wayfield {
namespace {

/// The narrowest point of a way so far.
struct Pinch {
  double radius = 0;
  Vec2 position{};

  [[nodiscard]] Pinch or_narrower(const Pinch& other) const {
    return other.radius < radius - kDistanceTolerance ? other : *this;
  }
  [[nodiscard]] Pinch after(const RidgeGate& gate, Vec2 from, Vec2 to) const {
    const Vec2 narrowest = gate.narrowest_between(from, to);
    return or_narrower({gate.clearance_at(narrowest), narrowest});
  }
};

struct Node {
  RidgeGate gate;
  Vec2 entry;
  Pinch pinch;
  double length;
  int parent;
  bool settled = false;
};

std::uint64_t key_of(const RidgeGate& gate) {
  std::uint64_t key = 0;
  for (const int part : {gate.left.x, gate.left.y, gate.right.x, gate.right.y}) {
    key = key << 16 | static_cast<std::uint16_t>(part);
  }
  return key;
}

/// Spreads along the ridge from one point: the widest ways first, and among those as A* does.
class Flood {
 public:
  Flood(const DistanceField& field, Vec2 source, Vec2 target, double radius)
      : field_(field), source_(source), target_(target), radius_(radius) {
    const RidgeJunction junction = climb_to_ridge(field, source);
    branch(junction, {radius, source}, distance(source, junction.position), -1);
  }

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] int find(const RidgeGate& gate) const { return index_.find(key_of(gate)); }
  /// No way that is yet to be found is wider. Negative when there are no more.
  [[nodiscard]] double widest_left() const { return queue_.empty() ? -1 : std::get<0>(queue_.top()); }

  /// Takes the best node off the queue. Returns -1 if it had been replaced, or is of no use.
  int settle_next() {
    const int index = std::get<2>(queue_.top());
    queue_.pop();
    Node& node = nodes_[index];
    if (std::exchange(node.settled, true)) return -1;
    if (!divide_) return index;
    const bool borders = divide_->borders(node.gate);
    at_divide_ = at_divide_ || (borders && node.pinch.radius == radius_);
    return borders || !at_divide_ ? index : -1;
  }

  /// Once the flood has cost about as much as a Divide does, it keeps to the one that holds `corner`. It
  /// then finds as wide a way, at the cost of an outline and not of an area, but not a short one.
  void narrow_if_long(int index, Cell corner) {
    constexpr double kCellsPerJunction = 4000;
    const Vec2 size = corner_of(field_.cells().high);
    if (divide_ || junctions_ < 100 + size.x * size.y / kCellsPerJunction) return;
    const Cell cell = field_.cell_nearest(nodes_[index].entry);
    if (nodes_[index].pinch.radius == radius_ && field_.distance(cell) >= radius_ + 1)
      divide_.emplace(field_, radius_, cell, corner);
  }
  [[nodiscard]] bool is_narrowed() const { return at_divide_; }

  /// Follows the node's gate, and on past junctions that offer no choice, up to one for which `stops_at`
  /// holds.
  template <typename StopsAt>
  void expand(int index, StopsAt stops_at) {
    constexpr int kLongestRun = 64;
    Node node = nodes_[index];
    for (int run = 1;; ++run) {
      const RidgeJunction junction = follow_ridge(field_, node.gate, node.entry);
      ++junctions_;
      Pinch pinch = node.pinch.after(node.gate, node.entry, junction.position);
      // A wall bulges slightly into a circle through its corners.
      if (squared(node.gate.clearance_at(junction.position)) < squared(pinch.radius) + 0.25) {
        pinch = pinch.or_narrower({clearance_of(field_, junction.position), junction.position});
      }
      node.length += distance(node.entry, junction.position);
      const auto way_on = only_way_on(junction);
      if (!way_on || pinch.radius < node.pinch.radius || run == kLongestRun || stops_at(*way_on)) {
        branch(junction, pinch, node.length, index);
        return;
      }
      node.gate = *way_on;
      node.entry = junction.position;
    }
  }

  /// From the source to the node's entry.
  [[nodiscard]] Polyline line_to(int last) const {
    std::vector<int> chain;
    for (int index = last; index >= 0; index = nodes_[index].parent) chain.push_back(index);
    Polyline line{source_};
    extend(line, nodes_[chain.back()].entry);
    for (std::size_t i = chain.size() - 1; i > 0; --i) {
      // The junctions within a run were not stored, so it is traced again.
      std::optional<RidgeGate> gate = nodes_[chain[i]].gate;
      for (Vec2 at = nodes_[chain[i]].entry; gate && at != nodes_[chain[i - 1]].entry;) {
        const RidgeJunction junction = follow_ridge(field_, *gate, at);
        extend(line, at = junction.position);
        gate = only_way_on(junction);
      }
    }
    return line;
  }

 private:
  [[nodiscard]] std::optional<RidgeGate> only_way_on(const RidgeJunction& junction) const {
    const auto& [first, second] = junction.gates;
    if (is_wall(field_, first) == is_wall(field_, second)) return std::nullopt;
    return is_wall(field_, first) ? second : first;
  }

  void branch(const RidgeJunction& junction, const Pinch& pinch, double length, int parent) {
    for (const RidgeGate& gate : junction.gates) {
      if (is_wall(field_, gate)) continue;
      const int opposite = find(gate.reversed());
      if (parent >= 0 && opposite >= 0 && nodes_[opposite].pinch.radius >= pinch.radius) continue;
      int& index = index_[key_of(gate)];
      if (index >= 0) {
        Node& known = nodes_[index];
        const bool shorter = pinch.radius == known.pinch.radius && length < known.length && !known.settled;
        if (pinch.radius <= known.pinch.radius && !shorter) continue;
        known.settled = true;
      }
      index = static_cast<int>(nodes_.size());
      nodes_.push_back({gate, junction.position, pinch, length, parent});
      queue_.emplace(pinch.radius, -(length + distance(junction.position, target_)), index);
    }
  }

  const DistanceField& field_;
  Vec2 source_;
  Vec2 target_;
  double radius_;
  int junctions_ = 0;
  std::optional<Divide> divide_;
  bool at_divide_ = false;
  std::vector<Node> nodes_;
  IndexTable index_;
  std::priority_queue<std::tuple<double, double, int>> queue_;
};

struct Meeting {
  Pinch pinch{-1};
  std::array<int, 2> nodes{};
};

/// Looks for the other flood in the gates that `floods[side]` has reached from node `first` on.
void look_for_meetings(const std::array<Flood, 2>& floods, std::size_t side, std::size_t first,
                       Meeting& best) {
  const Flood& other = floods[1 - side];
  for (std::size_t index = first; index < floods[side].nodes().size(); ++index) {
    const Node& node = floods[side].nodes()[index];
    for (const int met : {other.find(node.gate), other.find(node.gate.reversed())}) {
      if (met < 0) continue;
      const Node& partner = other.nodes()[met];
      const Pinch pinch = node.pinch.or_narrower(partner.pinch).after(node.gate, node.entry, partner.entry);
      if (pinch.radius <= best.pinch.radius) continue;
      best.pinch = pinch;
      best.nodes[side] = static_cast<int>(index);
      best.nodes[1 - side] = met;
    }
  }
}

Vec2 wall_nearest_to(const Flood& flood, Vec2 target) {
  const auto remoteness = [&](const Node& node) { return squared_norm(node.gate.middle() - target); };
  return corner_of(std::ranges::min(flood.nodes(), {}, remoteness).gate.left);
}

enum class Want : std::uint8_t { kWidestWay, kShortWay };

RidgeRoute search_from_both_ends(const DistanceField& field, Vec2 start, Vec2 goal, double radius,
                                 Want want) {
  // From both ends in turn, so that a refusal costs no more than the smaller side.
  std::array floods{Flood(field, start, goal, radius), Flood(field, goal, start, radius)};
  Meeting best;
  look_for_meetings(floods, 0, 0, best);
  RidgeRoute route;
  for (std::size_t side = 0; best.pinch.radius < std::min(floods[0].widest_left(), floods[1].widest_left());
       side = 1 - side) {
    const std::size_t known = floods[side].nodes().size();
    const int index = floods[side].settle_next();
    if (index < 0) continue;
    const Flood& other = floods[1 - side];
    if (want == Want::kWidestWay) floods[side].narrow_if_long(index, other.nodes().front().gate.left);
    floods[side].expand(index, [&](const RidgeGate& gate) {
      return other.find(gate) >= 0 || other.find(gate.reversed()) >= 0;
    });
    ++route.expanded_nodes;
    look_for_meetings(floods, side, known, best);
  }

  if (best.pinch.radius < 0) {
    route.tightest =
        floods[0].widest_left() < 0 ? wall_nearest_to(floods[0], goal) : wall_nearest_to(floods[1], start);
    return route;
  }
  if (best.pinch.radius == radius && std::ranges::any_of(floods, &Flood::is_narrowed))
    return search_from_both_ends(field, start, goal, radius, Want::kShortWay);
  route.line = floods[0].line_to(best.nodes[0]);
  Polyline from_goal = floods[1].line_to(best.nodes[1]);
  std::ranges::reverse(from_goal);
  extend(route.line, from_goal);
  route.radius = best.pinch.radius;
  route.tightest = best.pinch.position;
  return route;
}

}  // namespace

RidgeRoute search_ridge(const DistanceField& field, Vec2 start, Vec2 goal, double radius) {
  return search_from_both_ends(field, start, goal, radius, Want::kWidestWay);
}

std::vector<Polyline> find_ridge_exits(const DistanceField& field, Vec2 start, double least_radius,
                                       double radius) {
  std::vector<Polyline> exits;
  Flood flood(field, start, start, radius);
  while (flood.widest_left() >= least_radius - kDistanceTolerance) {
    const int index = flood.settle_next();
    if (index < 0) continue;
    const Vec2 entry = flood.nodes()[index].entry;
    if (!is_clear(field, entry, radius)) {
      flood.expand(index, [](const RidgeGate&) { return true; });
    } else if (std::ranges::none_of(exits, [&](const Polyline& exit) { return exit.back() == entry; })) {
      exits.push_back(flood.line_to(index));
    }
  }
  return exits;
}

}  // namespace wayfield

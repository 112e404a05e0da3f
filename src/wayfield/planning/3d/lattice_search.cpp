#include "wayfield/planning/3d/lattice_search.hpp"

#include <queue>
#include <utility>

#include "wayfield/core/polyline.hpp"

namespace wayfield {
namespace {

constexpr int kEnd = -1;              ///< In place of a cell: the end that a front began at.
constexpr double kDetourShare = 0.8;  ///< What smoothing leaves of a detour along the axes.

/// One way into a cell.
struct Arrival {
  Voxel point;
  int from = kEnd;
  double cost = kInfinity;
  double estimate = kInfinity;  ///< Of the whole route.
};

struct Label {
  Arrival straight;  ///< From far back; whether it is in sight is checked only when the cell is closed.
  Arrival stepped;   ///< From a neighbour, through a door.
  Voxel before_door;
  bool closed = false;
  bool in_sight = false;
  bool step_is_checked = false;

  [[nodiscard]] float estimate() const {
    return static_cast<float>(std::min(straight.estimate, stepped.estimate));
  }
  [[nodiscard]] const Arrival& taken() const { return in_sight ? straight : stepped; }
};

/// The search from one end.
class Front {
 public:
  Front(Lattice& lattice, const TravelCost& cost, const Segment3& ends, double sense, double greed)
      : lattice_(lattice),
        cost_(cost),
        ends_(ends),
        sense_(sense),
        greed_(greed),
        step_cost_(cost({lattice.spacing(), 0, 0})) {
    labels_.reserve(256);
  }

  /// Closes the cells that the end sees, and returns them.
  std::vector<int> begin() {
    std::vector<int> cells;
    for (const Voxel point : lattice_.points_seen_from(ends_.from)) {
      const int cell = lattice_.cell_at(point);
      Label& label = label_of(cell);
      const Arrival arrival = arrival_at(point, kEnd, ends_.from, 0);
      if (arrival.estimate < label.straight.estimate) label.straight = arrival;
      if (!label.closed) cells.push_back(cell);
      label.closed = label.in_sight = true;
    }
    for (const int cell : cells) expand(cell);
    return cells;
  }

  [[nodiscard]] std::size_t open_count() const { return open_.size(); }
  [[nodiscard]] double least_estimate() const { return open_.empty() ? kInfinity : open_.top().estimate; }

  /// Returns the cell, or -1 if its best arrival has changed since it was queued.
  int close_next() {
    const auto [estimate, cell] = open_.top();
    open_.pop();
    Label& label = label_of(cell);
    if (label.closed || estimate != label.estimate()) return -1;
    if (label.straight.estimate <= label.stepped.estimate) {
      label.in_sight =
          lattice_.sees({position_of(label.straight.from), lattice_.position(label.straight.point)});
      if (!label.in_sight) label.straight = {};
    }
    if (!label.in_sight && !std::exchange(label.step_is_checked, true)) add_detour(label);
    if (label.estimate() > estimate + step_cost_ / 2) {
      open_.push({label.estimate(), cell});
      return -1;
    }
    label.closed = true;
    expand(cell);
    return cell;
  }

  [[nodiscard]] const Arrival* closed_at(int cell) const {
    if (cell >= std::ssize(label_index_) || label_index_[cell] < 0) return nullptr;
    const Label& label = labels_[label_index_[cell]];
    return label.closed ? &label.taken() : nullptr;
  }

  /// From the cell's point back to the end.
  [[nodiscard]] Polyline3 trace_back(int cell) const {
    Polyline3 line{position_of(cell)};
    while (cell != kEnd) {
      const Label& label = labels_[label_index_[cell]];
      cell = label.taken().from;
      line.push_back(label.in_sight ? position_of(cell) : lattice_.position(label.before_door));
      if (!label.in_sight) lattice_.walk(cell, label.before_door, closed_at(cell)->point, line);
    }
    return line;
  }

 private:
  struct Entry {
    float estimate;
    int cell;

    bool operator<(const Entry& other) const { return estimate > other.estimate; }
  };

  Label& label_of(int cell) {
    if (cell >= std::ssize(label_index_)) label_index_.resize(2 * lattice_.size(), -1);
    if (label_index_[cell] < 0) {
      label_index_[cell] = static_cast<int>(labels_.size());
      labels_.emplace_back();
    }
    return labels_[label_index_[cell]];
  }

  [[nodiscard]] Vec3 position_of(int cell) const {
    return cell == kEnd ? ends_.from : lattice_.position(closed_at(cell)->point);
  }

  [[nodiscard]] Arrival arrival_at(Voxel point, int from, Vec3 from_position, double from_cost) const {
    const Vec3 position = lattice_.position(point);
    const double cost = from_cost + cost_(sense_ * (position - from_position));
    return {point, from, cost, cost + greed_ * cost_(sense_ * (ends_.to - position))};
  }

  [[nodiscard]] double turn_cost(int cell, Vec3 toward) const {
    if (!cost_.counts_turns() || cell == kEnd) return 0;
    const Vec3 corner = position_of(cell);
    return cost_.turn(corner - position_of(closed_at(cell)->from), toward - corner);
  }

  /// A step through a door was costed as straight, but may have to double round a thin wall within its brick.
  void add_detour(Label& label) {
    Arrival& arrival = label.stepped;
    const double added = kDetourShare * step_cost_ *
                         lattice_.detour(arrival.from, closed_at(arrival.from)->point, label.before_door);
    arrival.cost += added;
    arrival.estimate += added;
  }

  /// Where the shortest line from `from` to `to` by way of the door's plane meets it.
  static Vec3 crossing(const Lattice::Door& door, Vec3 from, Vec3 to) {
    const double before = std::abs(from[door.axis] - door.range.low[door.axis]);
    const double after = std::abs(to[door.axis] - door.range.low[door.axis]);
    return between(from, to, before / (before + after + 1e-9));
  }

  void expand(int cell) {
    const Label own = label_of(cell);
    const Vec3 position = position_of(cell);
    const int anchor = own.taken().from;
    const Vec3 anchor_position = position_of(anchor);
    const double anchor_cost = anchor == kEnd ? 0 : closed_at(anchor)->cost;
    const Vec3 from = lattice_.coordinates(anchor_position);
    const Vec3 to = lattice_.coordinates(ends_.to);
    lattice_.find_doors(cell, doors_);
    for (const Lattice::Door& door : doors_) {
      Label& label = label_of(door.cell);
      if (label.closed) continue;
      const Voxel point = Lattice::entry(door, crossing(door, from, to));
      const Vec3 there = lattice_.position(point);
      const Arrival straight =
          arrival_at(point, anchor, anchor_position, anchor_cost + turn_cost(anchor, there));
      const double stepped_cost =
          own.taken().cost + cost_(sense_ * (there - position)) + turn_cost(cell, there);
      const Arrival stepped{point, cell, stepped_cost, straight.estimate - straight.cost + stepped_cost};
      const float before = label.estimate();
      if (stepped.estimate < label.stepped.estimate) {
        label.step_is_checked = false;
        label.stepped = stepped;
        label.before_door = point;
        label.before_door[door.axis] -= door.step;
      }
      if (straight.estimate < label.straight.estimate) label.straight = straight;
      if (label.estimate() < before) open_.push({label.estimate(), door.cell});
    }
  }

  Lattice& lattice_;
  const TravelCost& cost_;
  Segment3 ends_;
  double sense_;  ///< -1 from the goal, where each step is flown the other way.
  double greed_;
  double step_cost_;
  std::vector<int> label_index_;
  std::vector<Label> labels_;
  std::priority_queue<Entry> open_;
  std::vector<Lattice::Door> doors_;
};

}  // namespace

LatticeRoute search_lattice(Lattice& lattice, const TravelCost& cost, const Segment3& ends, double greed,
                            int max_nodes) {
  Front forward(lattice, cost, ends, 1, greed);
  Front backward(lattice, cost, {ends.to, ends.from}, -1, greed);
  double best = kInfinity;
  int meeting = -1;
  const auto meet_at = [&](int cell) {
    const Arrival* there = forward.closed_at(cell);
    const Arrival* back = backward.closed_at(cell);
    if (there == nullptr || back == nullptr) return;
    const double detour = lattice.spacing() * lattice.detour(cell, there->point, back->point);
    const double total = there->cost + cost(lattice.position(back->point) - lattice.position(there->point)) +
                         cost({kDetourShare * detour, 0, 0}) + back->cost;
    if (total >= best) return;
    best = total;
    meeting = cell;
  };
  forward.begin();
  for (const int cell : backward.begin()) meet_at(cell);

  LatticeRoute route;
  // The smaller front goes on, so an end in a pocket does not flood the rest of the map.
  while (std::max(forward.least_estimate(), backward.least_estimate()) < best &&
         route.expanded_nodes < max_nodes) {
    const int cell = (forward.open_count() <= backward.open_count() ? forward : backward).close_next();
    if (cell < 0) continue;
    ++route.expanded_nodes;
    meet_at(cell);
  }
  if (meeting < 0) return route;

  Polyline3 line = forward.trace_back(meeting);
  std::ranges::reverse(line);
  lattice.walk(meeting, forward.closed_at(meeting)->point, backward.closed_at(meeting)->point, line);
  extend(route.line, line);
  extend(route.line, backward.trace_back(meeting));
  route.line.back() = ends.to;
  return route;
}

}  // namespace wayfield

#include "wayfield/planning/jump_search.hpp"

namespace wayfield {
namespace {

using Word = BitGrid::Word;
constexpr int kWordBits = BitGrid::kWordBits;
constexpr int kDeadEnd = -1;

/// Goes along row `y` from `x` to the first cell where a neighbouring row opens up, or that is past `pause`.
/// Returns kDeadEnd if a closed cell comes first, and in `reached` the last open cell either way.
template <int Step>
inline int scan(const BitGrid& grid, int x, int y, int pause, int& reached) {
  constexpr int kLastBit = Step > 0 ? kWordBits - 1 : 0;
  const Word* row = grid.row(y);
  const Word* below = row - grid.stride();
  const Word* above = row + grid.stride();
  const auto opening = [](const Word* side, int index) {
    if constexpr (Step > 0) return side[index] & ~(side[index] << 1 | side[index - 1] >> (kWordBits - 1));
    return side[index] & ~(side[index] >> 1 | side[index + 1] << (kWordBits - 1));
  };
  int index = BitGrid::word_of(x + Step);
  const int pause_index = BitGrid::word_of(pause);
  Word ahead = Step > 0 ? BitGrid::from_bit(x + Step) : BitGrid::up_to_bit(x + Step);
  for (;; index += Step, ahead = ~Word{0}) {
    const Word stops = (~row[index] | opening(below, index) | opening(above, index)) & ahead;
    if (stops != 0) {
      const int bit = Step > 0 ? std::countr_zero(stops) : kWordBits - 1 - std::countl_zero(stops);
      const bool is_open = ((row[index] >> bit) & 1) != 0;
      reached = index * kWordBits + bit - (is_open ? 0 : Step);
      return is_open ? reached : kDeadEnd;
    }
    // Open ground is the common case, and takes fewer instructions to cross.
    if (((below[index] & above[index]) >> kLastBit & 1) != 0) {
      while (Step * (index - pause_index) < 0 &&
             (row[index + Step] & below[index + Step] & above[index + Step]) == ~Word{0}) {
        index += Step;
      }
    }
    reached = index * kWordBits + kLastBit;
    if (Step * (index - pause_index) >= 0) return reached;
  }
}

class JumpSearch {
 public:
  JumpSearch(const CellSet& open, Cell start, Cell goal, double max_length)
      : open_(open),
        goal_(goal),
        max_cost_(static_cast<GridCost>(std::min(max_length, 1e12) * kStraightCost)),
        overshoot_(2 * kWordBits + static_cast<int>(octile_cost(goal - start) / kStraightCost)),
        horizon_(just_beyond(octile_cost(goal - start))) {
    postponed_.reserve(256);
    tree_.offer({start, {}, 0, -1}, 0);
  }

  /// Expands one node. Returns the answer once there is one.
  std::optional<GridRoute> step() {
    auto index = tree_.close_next();
    for (; !index && !postponed_.empty(); index = tree_.close_next()) widen_horizon();
    if (!index) return GridRoute{};
    if (tree_[*index].cell == goal_) return tree_.route_to(*index);
    expand(*index);
    return std::nullopt;
  }

 private:
  void expand(int index) {
    const SearchTree::Node node = tree_[index];
    parent_ = index;
    const Cell ahead = node.arrival;
    if (ahead == Cell{}) {
      for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
        jump_straight(node.cell, step, node.cost);
        jump_diagonally(node.cell, step + Cell{-step.y, step.x}, node.cost);
      }
    } else if (ahead.x != 0 && ahead.y != 0) {
      jump_diagonally(node.cell, ahead, node.cost);
    } else {
      jump_straight(node.cell, ahead, node.cost);
      for (const Cell side : {Cell{-ahead.y, ahead.x}, Cell{ahead.y, -ahead.x}}) {
        if (!open_.rows[node.cell + side] || open_.rows[node.cell + side - ahead]) continue;
        jump_straight(node.cell, side, node.cost);
        jump_diagonally(node.cell, ahead + side, node.cost);
      }
    }
  }

  void offer(Cell cell, Cell arrival, GridCost cost) {
    const GridCost estimate = cost + octile_cost(goal_ - cell);
    if (estimate > max_cost_) return;
    if (estimate <= horizon_) {
      tree_.offer({cell, arrival, cost, parent_}, estimate);
    } else {
      postponed_.push_back({cell, arrival, cost, parent_});
    }
  }

  void widen_horizon() {
    horizon_ = just_beyond(horizon_);
    std::erase_if(postponed_, [&](const SearchTree::Node& node) {
      const GridCost estimate = node.cost + octile_cost(goal_ - node.cell);
      if (estimate <= horizon_) tree_.offer(node, estimate);
      return estimate <= horizon_;
    });
  }

  static GridCost just_beyond(GridCost cost) { return cost + cost / 24 + 8 * kStraightCost; }

  /// A vertical jump is a horizontal one on the transposed grid.
  template <int Step, bool Vertical>
  void jump(Cell from, GridCost cost) {
    const auto flipped = [](Cell cell) { return Vertical ? Cell{cell.y, cell.x} : cell; };
    const auto [x, y] = flipped(from);
    const Cell goal = flipped(goal_);
    int reached = 0;
    int stop = scan<Step>(Vertical ? open_.columns : open_.rows, x, y, goal.x + Step * overshoot_, reached);
    if (y == goal.y && Step * (goal.x - x) > 0 && Step * (reached - goal.x) >= 0) stop = goal.x;
    if (stop != kDeadEnd)
      offer(flipped({stop, y}), flipped({Step, 0}), cost + kStraightCost * Step * (stop - x));
  }

  void jump_straight(Cell from, Cell step, GridCost cost) {
    if (step.x > 0) jump<1, false>(from, cost);
    if (step.x < 0) jump<-1, false>(from, cost);
    if (step.y > 0) jump<1, true>(from, cost);
    if (step.y < 0) jump<-1, true>(from, cost);
  }

  template <int StepX, int StepY>
  void jump_diagonally(Cell cell, GridCost cost) {
    constexpr GridCost kWasteBeforePause = 16 * kStraightCost;
    const GridCost pause = cost + octile_cost(goal_ - cell) + kWasteBeforePause;
    const BitGrid& open = open_.rows;
    while (open[cell + Cell{StepX, 0}] && open[cell + Cell{0, StepY}] && open[cell + Cell{StepX, StepY}]) {
      cell = cell + Cell{StepX, StepY};
      cost += kDiagonalCost;
      jump<StepX, false>(cell, cost);
      jump<StepY, true>(cell, cost);
      if (cell == goal_ || cost + octile_cost(goal_ - cell) > pause) {
        offer(cell, {StepX, StepY}, cost);
        return;
      }
    }
  }

  void jump_diagonally(Cell from, Cell step, GridCost cost) {
    if (step.x > 0) {
      step.y > 0 ? jump_diagonally<1, 1>(from, cost) : jump_diagonally<1, -1>(from, cost);
    } else {
      step.y > 0 ? jump_diagonally<-1, 1>(from, cost) : jump_diagonally<-1, -1>(from, cost);
    }
  }

  const CellSet& open_;
  Cell goal_;
  GridCost max_cost_;
  int overshoot_;  ///< How far past the goal a straight jump goes before it pauses.
  /// Most jump points are never expanded, so those that look longer than this wait outside the tree.
  GridCost horizon_;
  std::vector<SearchTree::Node> postponed_;
  SearchTree tree_;
  int parent_ = -1;
};

}  // namespace

GridRoute search_jump_points(const CellSet& open, Cell start, Cell goal, double max_length, int max_nodes) {
  // A search that drags on gets a slower twin from the goal, which soon ends if the goal is walled in.
  constexpr int kHeadStart = 400;
  constexpr int kStepsPerTwinStep = 8;
  JumpSearch search(open, start, goal, max_length);
  std::optional<JumpSearch> twin;
  for (int steps = 1, twin_steps = 0;; ++steps) {
    std::optional<GridRoute> route = search.step();
    if (!route && steps >= kHeadStart && steps % kStepsPerTwinStep == 0) {
      if (!twin) twin.emplace(open, goal, start, max_length);
      ++twin_steps;
      route = twin->step();
      if (route) std::ranges::reverse(route->line);
    }
    if (route) return {std::move(route->line), steps + twin_steps};
    if (steps + twin_steps >= max_nodes) return {{}, max_nodes};
  }
}

}  // namespace wayfield

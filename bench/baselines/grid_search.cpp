#include "bench/baselines/grid_search.hpp"

#include <array>

namespace wayfield::bench {
namespace {

/// Rounded to a float so that sums are exact in a double, and equally long routes tie.
constexpr double kDiagonal = std::numbers::sqrt2_v<float>;

constexpr std::array<Cell, 8> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

}  // namespace

double octile_distance(Cell from, Cell to) {
  const int across = std::abs(to.x - from.x);
  const int up = std::abs(to.y - from.y);
  return std::abs(across - up) + kDiagonal * std::min(across, up);
}

void GridSearch::start_at(Cell source, Priority priority) {
  priority_ = std::move(priority);
  nodes_.assign(passable_.bytes.size(), {});
  open_ = {};
  expanded_nodes_ = 0;
  node_at(source).cost = 0;
  open_.push({priority_(source, 0), 0, source});
}

Cell GridSearch::expand_next() {
  const Cell cell = open_.top().cell;
  open_.pop();
  node_at(cell).expanded = true;
  ++expanded_nodes_;
  reach_neighbours_of(cell);
  while (!open_.empty() && node_at(open_.top().cell).expanded) open_.pop();
  return cell;
}

void GridSearch::reach_neighbours_of(Cell cell) {
  for (std::size_t index = 0; index < kSteps.size(); ++index) {
    const Cell next = cell + kSteps[index];
    if (!passable_.has(next) || !passable_.has({next.x, cell.y}) || !passable_.has({cell.x, next.y}))
      continue;
    const double cost = cost_to(cell) + octile_distance(cell, next);
    Node& node = node_at(next);
    if (node.expanded || cost >= node.cost) continue;
    node = {cost, static_cast<std::uint8_t>(index)};
    open_.push({priority_(next, cost), cost, next});
  }
}

Polyline GridSearch::first_path(Cell start, Cell goal, Priority priority) {
  start_at(start, std::move(priority));
  while (!exhausted()) {
    if (expand_next() == goal) return path_to(goal);
  }
  return {};
}

Polyline GridSearch::shortest_path(Cell start, Cell goal) {
  return first_path(start, goal, [=](Cell cell, double cost) { return cost + octile_distance(cell, goal); });
}

Polyline GridSearch::path_to(Cell cell) const {
  Polyline path{centre_of(cell)};
  while (cost_to(cell) > 0) {
    cell = cell - kSteps[nodes_[passable_.index_of(cell)].arrival_step];
    path.push_back(centre_of(cell));
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace wayfield::bench

#include "wayfield/planning/density_search.hpp"

#include "wayfield/maps/row_spans.hpp"

namespace wayfield {
namespace {

constexpr double kCostWeight = 0.4;  // w

/// The weight on the heuristic. It is shared over squares a quarter of the corridor wide, which are the
/// paper's own cells.
class DensityWeights {
 public:
  DensityWeights(const BitGrid& free, Cell goal, double corridor_width)
      : free_(free),
        goal_(centre_of(goal)),
        half_width_(std::max(corridor_width / 2, 0.5)),
        square_(std::max(1, static_cast<int>(corridor_width / 4))) {}

  double at(Cell cell) {
    const Cell square{cell.x / square_, cell.y / square_};
    int& index = index_[key_of(square)];
    if (index < 0) {
      index = static_cast<int>(weights_.size());
      weights_.push_back(1 - std::log(blocked_share(square_ * centre_of(square))));
    }
    return weights_[index];
  }

 private:
  [[nodiscard]] double blocked_share(Vec2 from) const {
    int cells = 0;
    int free_cells = 0;
    for_each_row_span(free_.cells(), {from, goal_}, half_width_, [&](int y, int first, int last) {
      cells += last - first + 1;
      free_cells += free_.count(y, first, last);
    });
    return std::max(cells - free_cells, 1) / std::max(static_cast<double>(cells), 1.0);
  }

  const BitGrid& free_;
  Vec2 goal_;
  double half_width_;
  int square_;
  IndexTable index_;
  std::vector<double> weights_;
};

}  // namespace

GridRoute search_by_density(const BitGrid& open, const BitGrid& free, Cell start, Cell goal,
                            double corridor_width, double max_length) {
  DensityWeights weights(free, goal, corridor_width);
  SearchTree tree;
  tree.offer({start, {}, 0, -1}, 0);
  while (const auto index = tree.close_next()) {
    const SearchTree::Node node = tree[*index];
    if (node.cell == goal) return tree.route_to(*index);
    for (const Cell step : {Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
      const Cell next = node.cell + step;
      if (!open[next] || !open[{next.x, node.cell.y}] || !open[{node.cell.x, next.y}]) continue;
      const GridCost cost = node.cost + octile_cost(step);
      if (static_cast<double>(cost + octile_cost(goal - next)) > max_length * kStraightCost) continue;
      const double to_go = kStraightCost * norm(corner_of(goal - next));
      const double priority = kCostWeight * static_cast<double>(cost) + weights.at(next) * to_go;
      tree.offer({next, step, cost, *index}, static_cast<GridCost>(priority));
    }
  }
  return {{}, tree.closed_count()};
}

}  // namespace wayfield

#include "wayfield/planning/grid_search.hpp"

#include "wayfield/core/polyline.hpp"

namespace wayfield {

void SearchTree::offer(const Node& node, GridCost priority) {
  int& index = index_[key_of(node.cell)];
  if (index < 0) {
    index = static_cast<int>(nodes_.size());
    nodes_.push_back(node);
  } else if (nodes_[index].closed || nodes_[index].cost <= node.cost) {
    return;
  } else {
    nodes_[index] = node;
  }
  open_.push(static_cast<std::uint64_t>(priority) << kIndexBits | (kIndexMask - index));
}

std::optional<int> SearchTree::close_next() {
  while (!open_.empty()) {
    const auto index = static_cast<int>(~open_.top() & kIndexMask);
    open_.pop();
    if (std::exchange(nodes_[index].closed, true)) continue;
    ++closed_count_;
    return index;
  }
  return std::nullopt;
}

GridRoute SearchTree::route_to(int index) const {
  GridRoute route{{centre_of(nodes_[index].cell)}, closed_count_};
  for (; nodes_[index].parent >= 0; index = nodes_[index].parent) {
    const Cell from = nodes_[nodes_[index].parent].cell;
    const Cell step = nodes_[index].cell - from;
    const int diagonal = std::min(std::abs(step.x), std::abs(step.y));
    extend(route.line,
           centre_of(from + Cell{step.x < 0 ? -diagonal : diagonal, step.y < 0 ? -diagonal : diagonal}));
    extend(route.line, centre_of(from));
  }
  std::ranges::reverse(route.line);
  return route;
}

}  // namespace wayfield

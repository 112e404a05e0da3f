#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "bench/baselines/cell_mask.hpp"

namespace wayfield::bench {

/// The length of the shortest route in eight directions over open ground, in cells.
double octile_distance(Cell from, Cell to);

/// Best-first search from one cell, in eight directions and never across the corner of a closed cell.
/// It expands no cell twice.
class GridSearch {
 public:
  /// Of a cell that was reached at `cost`. The lowest goes first.
  using Priority = std::function<double(Cell cell, double cost)>;

  explicit GridSearch(CellMask passable) : passable_(std::move(passable)) {}

  /// Forgets the last search but keeps its memory, so that no query pays for fresh pages.
  void start_at(Cell source, Priority priority);

  [[nodiscard]] bool exhausted() const { return open_.empty(); }
  [[nodiscard]] double next_priority() const { return open_.top().priority; }
  /// Returns the cell that it expanded.
  Cell expand_next();

  /// A whole search. The path is empty if there is none.
  Polyline first_path(Cell start, Cell goal, Priority priority);
  /// Likewise, by plain A*.
  Polyline shortest_path(Cell start, Cell goal);

  [[nodiscard]] int expanded_nodes() const { return expanded_nodes_; }
  /// Infinite for a cell that has not been reached.
  [[nodiscard]] double cost_to(Cell cell) const { return nodes_[passable_.index_of(cell)].cost; }
  /// The centres of the cells from the source to a cell that has been reached.
  [[nodiscard]] Polyline path_to(Cell cell) const;

 private:
  struct Node {
    double cost = kInfinity;
    std::uint8_t arrival_step = 0;
    bool expanded = false;
  };

  struct Entry {
    double priority;
    double cost;
    Cell cell;

    /// A tie goes to the entry that has come further, which spares most of the work on open ground.
    bool operator<(const Entry& other) const {
      return priority != other.priority ? priority > other.priority : cost < other.cost;
    }
  };

  Node& node_at(Cell cell) { return nodes_[passable_.index_of(cell)]; }
  void reach_neighbours_of(Cell cell);

  CellMask passable_;
  Priority priority_;
  std::vector<Node> nodes_;
  std::priority_queue<Entry> open_;
  int expanded_nodes_ = 0;
};

}  // namespace wayfield::bench

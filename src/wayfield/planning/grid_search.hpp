#pragma once

#include <optional>
#include <queue>

#include "wayfield/maps/cell.hpp"
#include "wayfield/planning/index_table.hpp"

/// What the searches over cells share. They move to any of eight neighbours, and cut no corner.
namespace wayfield {

struct GridRoute {
  Polyline line;  ///< Through the centres of cells; empty if there is none.
  int expanded_nodes = 0;
};

/// Whole numbers, so that routes of equal length tie exactly. 99 / 70 is the root of 2 to five digits.
using GridCost = std::int64_t;
inline constexpr GridCost kStraightCost = 70;
inline constexpr GridCost kDiagonalCost = 99;

inline GridCost octile_cost(Cell step) {
  const int dx = std::abs(step.x);
  const int dy = std::abs(step.y);
  return kStraightCost * std::max(dx, dy) + (kDiagonalCost - kStraightCost) * std::min(dx, dy);
}

inline std::uint64_t key_of(Cell cell) {
  return static_cast<std::uint64_t>(cell.y) << 16 | static_cast<std::uint64_t>(cell.x);
}

/// A*'s open and closed lists.
class SearchTree {
 public:
  struct Node {
    Cell cell;
    Cell arrival;  ///< The last unit step; zero at the root.
    GridCost cost;
    int parent;
    bool closed = false;
  };

  SearchTree() { nodes_.reserve(256); }

  /// Opens the node, unless its cell is closed or has been reached as cheaply.
  void offer(const Node& node, GridCost priority);
  /// Closes the open node of least priority, and returns its index.
  std::optional<int> close_next();

  [[nodiscard]] const Node& operator[](int index) const { return nodes_[index]; }
  [[nodiscard]] int closed_count() const { return closed_count_; }
  /// From the root, going diagonally first from each node to the next.
  [[nodiscard]] GridRoute route_to(int index) const;

 private:
  /// An entry is the priority above the inverted index, so of two equals the newer goes first: it is likely
  /// further on.
  static constexpr int kIndexBits = 28;
  static constexpr std::uint64_t kIndexMask = (std::uint64_t{1} << kIndexBits) - 1;

  std::vector<Node> nodes_;
  IndexTable index_;
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open_;
  int closed_count_ = 0;
};

}  // namespace wayfield

#pragma once

#include <span>
#include <vector>

namespace wayfield {

/// A node of a route that may move along its normal, positive to the left.
struct BendingNode {
  double turn =
      0;  ///< rad to the left here; at an end, between the route and the heading that it should have
  double to_next = 0;  ///< Distance to the next node.
  double low = 0;      ///< The offsets allowed.
  double high = 0;
  int held = 0;  ///< -1 or 1 while the node rests on its low or high bound. The next solve starts from it.
  double offset = 0;  ///< The answer.
};

struct BendingEnds {
  bool start_clamped = false;  ///< Whether the heading is given there.
  bool goal_clamped = false;
};

/// Finds the offsets that minimise length + stiffness^2 * (integral of squared curvature), to first order in
/// the change of slope. The two end nodes stay. It is a quadratic programme on five diagonals, solved by
/// active sets in a few linear passes. The offsets always keep their bounds.
class BendingSolver {
 public:
  void solve(std::span<BendingNode> nodes, double stiffness, BendingEnds ends);

 private:
  struct Row {
    double diagonal = 0;
    double next = 0;   ///< Couples this node to the next,
    double after = 0;  ///< and to the one after that.
    double load = 0;
  };

  void assemble(std::span<const BendingNode> nodes, double stiffness, BendingEnds ends);
  void solve_free_nodes(std::span<BendingNode> nodes);
  /// Frees the held nodes that are pulled off their bound. Returns whether there were any.
  bool release_nodes(std::span<BendingNode> nodes) const;

  std::vector<Row> rows_;
  std::vector<Row> factors_;
};

}  // namespace wayfield

#pragma once

#include "wayfield/estimation/node_chain.hpp"

namespace wayfield {

/// Says which earlier nodes a node may close a loop with. Only the first few visits to a place are offered,
/// so that a hundredth lap costs no more than a third. The chain and the graph must outlive it.
class VisitFinder {
 public:
  static constexpr double kLongestWay = 1200;  ///< m

  VisitFinder(const NodeChain& chain, const PoseGraph& graph) : chain_(chain), graph_(graph) {}

  /// Measures the ways from a node, which the next three go by.
  void stand_at(int node);
  /// Through the graph; no shorter than the truth.
  [[nodiscard]] double way_to(int other) const;
  /// Nodes that the graph already joins by a shorter way need no loop.
  [[nodiscard]] double shortest_loop() const;
  /// The nearest node of each earlier visit that the graph joins only by a long way, loosest first.
  [[nodiscard]] std::vector<int> visits() const;

  /// Offers the node that it stands at to later ones, unless its place is well known. Once for each, in
  /// order.
  void offer();
  [[nodiscard]] std::size_t offered() const { return offers_.size(); }
  /// After the graph has been relaxed.
  void refresh();

 private:
  struct Offer {
    int node;
    Vec2 middle;  ///< Of its sight, in the graph's frame.
  };

  [[nodiscard]] Vec2 middle_of(int node) const;
  [[nodiscard]] std::vector<double> ways_within(double longest) const;

  const NodeChain& chain_;
  const PoseGraph& graph_;
  std::vector<Offer> offers_;
  std::vector<bool> open_ = std::vector<bool>(chain_.size());  ///< The nodes that ways may lead through.
  int node_ = 0;
  std::vector<double> near_ways_;
  int surveyed_ = -1;  ///< The node that the far ways are from.
  std::vector<double> far_ways_;
};

}  // namespace wayfield

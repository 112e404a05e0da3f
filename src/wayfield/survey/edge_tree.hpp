#pragma once

#include "wayfield/core/area.hpp"

namespace wayfield {

/// The edges of an area in nested boxes, so that a query passes over nearly all of them.
class EdgeTree {
 public:
  EdgeTree() = default;
  /// No two regions may overlap.
  explicit EdgeTree(const Area& area);

  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  [[nodiscard]] bool contains(Vec2 point) const { return !empty() && is_crossed_oddly(0, point); }
  /// m to the nearest edge, but no more than `most`.
  [[nodiscard]] double gap_to(Vec2 point, double most) const;
  /// The same from a line, which is 0 if it crosses one.
  [[nodiscard]] double gap_to(Segment line, double most) const;

  /// In metres from the start of a line.
  struct Stretch {
    double from;
    double to;
  };
  /// For each edge, the stretch of the line that is within `gap` of it. It may pass the line's ends.
  void add_stretches_near(Segment line, double gap, std::vector<Stretch>& stretches) const;

 private:
  struct Node {
    Box bounds;
    Polyline corners{};      ///< Of a leaf's run of edges.
    std::size_t second = 0;  ///< The first child follows its parent.
  };

  void add_nodes(std::span<Node> leaves);
  [[nodiscard]] bool is_crossed_oddly(std::size_t index, Vec2 point) const;
  void lower_gap(std::size_t index, Vec2 point, double& least_squared) const;
  /// Visits each edge that may be near the line. The visitor may lower the gap as it goes.
  template <typename Visit>
  void visit_near(std::size_t index, Segment line, const Box& around, const double& gap_squared,
                  const Visit& visit) const;

  std::vector<Node> nodes_;
};

}  // namespace wayfield

#pragma once

#include "wayfield/planning/flow_solver.hpp"

namespace wayfield {

/// One solved flow, in the grid frame.
class Flow {
 public:
  /// The goal's leaf must be near the goal.
  Flow(std::shared_ptr<const FlowSolver> solver, Vec2 goal, int goal_leaf, const Inflow& inflow);

  [[nodiscard]] const FlowMesh& mesh() const { return solver_->mesh(); }
  [[nodiscard]] Vec2 goal() const { return goal_; }
  [[nodiscard]] int goal_leaf() const { return goal_leaf_; }
  [[nodiscard]] bool reaches(int leaf) const { return mesh().part_of(leaf) == mesh().part_of(goal_leaf_); }
  /// The nearest that the flow reaches; -1 for none.
  [[nodiscard]] int leaf_near(Vec2 point) const {
    return mesh().leaf_near(point, mesh().part_of(goal_leaf_));
  }

  [[nodiscard]] double pressure(int leaf) const { return pressures_[leaf]; }
  [[nodiscard]] double outflow(int leaf, const FlowMesh::Link& link) const {
    return solver_->conductance(leaf, link) * (pressures_[leaf] - pressures_[link.to]);
  }
  /// At the leaf's middle.
  [[nodiscard]] Vec2 velocity(int leaf) const;

  /// The streamline from a point, to the goal or for `longest` cells; empty if the flow does not reach it.
  /// It enters only leaves of lower pressure, and with some inflow spread, every leaf but the goal's has such
  /// a neighbour, so it arrives. A Stokes streamline ends wherever the flow does.
  [[nodiscard]] Polyline streamline(Vec2 from, double longest = kInfinity) const;

 private:
  /// At a leaf's lower-left and upper-right corners. Between them each part is linear along its own axis.
  [[nodiscard]] Box velocities_in(int leaf) const;
  /// These extend the line through the leaf, and return the next; -1 for none.
  [[nodiscard]] int drift_through(int leaf, Polyline& line) const;
  [[nodiscard]] int drain_from(int leaf, Polyline& line) const;
  [[nodiscard]] Polyline stokes_streamline(Vec2 from) const;

  std::shared_ptr<const FlowSolver> solver_;
  Vec2 goal_;
  int goal_leaf_;
  std::vector<double> pressures_;
  std::vector<Vec2> stokes_velocities_;
};

}  // namespace wayfield

#pragma once

#include <memory>

#include "wayfield/planning/flow_mesh.hpp"
#include "wayfield/planning/flow_options.hpp"

namespace wayfield {

/// Where a unit of flow comes from.
struct Inflow {
  int start = 0;            ///< A leaf in the goal's part of the mesh.
  double spread_share = 1;  ///< This much comes evenly from all of that part instead.
};

/// Finite volumes on a mesh, factorised once for every start and goal. Any number of threads may use it.
class FlowSolver {
 public:
  static constexpr int kMaxLeaves = 1'500'000;

  /// Throws InputError on a larger mesh.
  FlowSolver(FlowMesh mesh, FlowModel model);
  ~FlowSolver();

  [[nodiscard]] const FlowMesh& mesh() const { return mesh_; }
  [[nodiscard]] FlowModel model() const { return model_; }
  /// The flow along a link for a unit drop in pressure.
  [[nodiscard]] double conductance(int leaf, const FlowMesh::Link& link) const;

  /// Each leaf's pressure over the goal's, for a unit of flow into the goal; 0 in the mesh's other parts.
  [[nodiscard]] std::vector<double> pressures(int goal, const Inflow& source) const;
  /// For the Stokes model: the solution of ∇²v = ∇p that is 0 at the walls.
  [[nodiscard]] std::vector<Vec2> stokes_velocities(std::span<const double> pressures) const;

 private:
  class Factor;

  FlowMesh mesh_;
  FlowModel model_;
  std::unique_ptr<Factor> pressure_;
  std::unique_ptr<Factor> viscosity_;
};

}  // namespace wayfield

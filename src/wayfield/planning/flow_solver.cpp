#include "wayfield/planning/flow_solver.hpp"

#include <fmt/core.h>

#include <Eigen/SparseCholesky>

#include "wayfield/core/error.hpp"

namespace wayfield {

/// Of the mesh's Laplacian, with `leak` added to each leaf's diagonal.
class FlowSolver::Factor {
 public:
  Factor(const FlowSolver& solver, const std::function<double(int)>& leak) {
    const FlowMesh& mesh = solver.mesh();
    if (mesh.size() == 0) return;
    Eigen::SparseMatrix<double> matrix(mesh.size(), mesh.size());
    matrix.reserve(4 * static_cast<Eigen::Index>(mesh.size()));
    std::vector<std::pair<int, double>> column;
    for (int leaf = 0; leaf < mesh.size(); ++leaf) {
      column.assign(1, {leaf, leak(leaf)});
      for (const FlowMesh::Link& link : mesh.links(leaf)) {
        const double conductance = solver.conductance(leaf, link);
        column.front().second += conductance;
        if (link.to > leaf) column.emplace_back(link.to, -conductance);
      }
      std::ranges::sort(column);
      matrix.startVec(leaf);
      for (const auto& [row, value] : column) matrix.insertBack(row, leaf) = value;
    }
    matrix.finalize();
    factor_.compute(matrix);
    WAYFIELD_ASSERT(factor_.info() == Eigen::Success);
  }

  [[nodiscard]] std::vector<double> solve(const std::vector<double>& inflow) const {
    std::vector<double> solution(inflow.size());
    Eigen::VectorXd::Map(solution.data(), std::ssize(solution)) =
        factor_.solve(Eigen::VectorXd::Map(inflow.data(), std::ssize(inflow)));
    return solution;
  }

 private:
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factor_;
};

FlowSolver::FlowSolver(FlowMesh mesh, FlowModel model) : mesh_(std::move(mesh)), model_(model) {
  if (mesh_.size() > kMaxLeaves) {
    throw InputError(
        fmt::format("the map is too speckled to plan by flow: its mesh has {} squares, over the limit of {}; "
                    "A* has no such limit",
                    mesh_.size(), kMaxLeaves));
  }
  // One leak in each part makes the matrix regular. Inflow and outflow balance, so nothing passes through it.
  pressure_ = std::make_unique<Factor>(*this, [&](int leaf) { return mesh_.part_of(leaf) == leaf ? 1 : 0; });
  if (model != FlowModel::kStokes) return;
  viscosity_ = std::make_unique<Factor>(*this, [&](int leaf) {
    int walls = 4 * mesh_[leaf].side;
    for (const FlowMesh::Link& link : mesh_.links(leaf)) walls -= link.width;
    return 2.0 * walls / mesh_[leaf].side;
  });
}

FlowSolver::~FlowSolver() = default;

double FlowSolver::conductance(int leaf, const FlowMesh::Link& link) const {
  const auto resistance = [&](const FlowMesh::Leaf& half) {
    return half.side / (model_ == FlowModel::kDarcy ? 2 * squared(half.room) : 2);
  };
  return link.width / (resistance(mesh_[leaf]) + resistance(mesh_[link.to]));
}

std::vector<double> FlowSolver::pressures(int goal, const Inflow& source) const {
  const int part = mesh_.part_of(goal);
  std::vector<double> inflow(mesh_.size());
  double area = 0;
  for (int leaf = part; leaf < mesh_.size(); ++leaf)
    area += inflow[leaf] = mesh_.part_of(leaf) == part ? mesh_[leaf].area() : 0;
  for (double& own : inflow) own *= source.spread_share / area;
  inflow[source.start] += 1 - source.spread_share;
  inflow[goal] -= 1;

  std::vector<double> pressures = pressure_->solve(inflow);
  const double at_goal = pressures[goal];
  for (int leaf = part; leaf < mesh_.size(); ++leaf)
    pressures[leaf] -= mesh_.part_of(leaf) == part ? at_goal : 0;
  return pressures;
}

std::vector<Vec2> FlowSolver::stokes_velocities(std::span<const double> pressures) const {
  // By Gauss's theorem; at a wall the pressure is the leaf's own, as it has no slope there.
  std::vector<double> push_x(mesh_.size());
  std::vector<double> push_y(mesh_.size());
  for (int leaf = 0; leaf < mesh_.size(); ++leaf) {
    for (const FlowMesh::Link& link : mesh_.links(leaf)) {
      const double to_face = static_cast<double>(mesh_[leaf].side) / (mesh_[leaf].side + mesh_[link.to].side);
      const double push = link.width * to_face * (pressures[leaf] - pressures[link.to]);
      push_x[leaf] += link.dx * push;
      push_y[leaf] += link.dy * push;
    }
  }
  const std::vector<double> x = viscosity_->solve(push_x);
  const std::vector<double> y = viscosity_->solve(push_y);
  std::vector<Vec2> velocities(x.size());
  std::ranges::transform(x, y, velocities.begin(), [](double a, double b) { return Vec2{a, b}; });
  return velocities;
}

}  // namespace wayfield

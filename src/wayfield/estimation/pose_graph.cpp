#include "wayfield/estimation/pose_graph.hpp"

#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/sized_cost_function.h>
#include <ceres/solver.h>

#include <queue>

#include "wayfield/core/motion.hpp"

namespace wayfield {
namespace {

class EdgeCost final : public ceres::SizedCostFunction<3, 3, 3> {
 public:
  explicit EdgeCost(const PoseGraph::Edge& edge)
      : step_(edge.step), root_(InformationRoot(edge.information).matrix()) {}

  bool Evaluate(const double* const* poses, double* residuals, double** jacobians) const override {
    const auto pose = [&](int i) { return Pose2{{poses[i][0], poses[i][1]}, poses[i][2]}; };
    const Pose2 seen = relative_to(pose(0), pose(1));
    whiten(step_between(step_, seen), residuals, 1);
    if (jacobians == nullptr) return true;
    const Vec2 x = direction(-pose(0).heading);
    const std::array<std::array<Pose2, 3>, 2> columns{
        {{{{-x}, {-left_of(x)}, {-left_of(seen.position), -1}}}, {{{x}, {left_of(x)}, {{}, 1}}}}};
    for (int block = 0; block < 2; ++block) {
      for (int i = 0; jacobians[block] != nullptr && i < 3; ++i)
        whiten(columns[block][i], jacobians[block] + i, 3);
    }
    return true;
  }

 private:
  void whiten(const Pose2& error, double* out, std::ptrdiff_t stride) const {
    for (int row = 0; row < 3; ++row) {
      out[row * stride] = root_[3 * row] * error.position.x + root_[3 * row + 1] * error.position.y +
                          root_[3 * row + 2] * error.heading;
    }
  }

  Pose2 step_;
  std::array<double, 9> root_;
};

}  // namespace

int PoseGraph::add_pose(const Pose2& pose) {
  poses_.push_back(pose);
  edges_at_.emplace_back();
  return static_cast<int>(poses_.size()) - 1;
}

void PoseGraph::add_edge(const Edge& edge) {
  for (const int end : {edge.from, edge.to}) edges_at_[end].push_back(static_cast<int>(edges_.size()));
  edges_.push_back(edge);
}

std::vector<double> PoseGraph::ways_from(int pose, double longest) const {
  std::vector<double> ways(poses_.size(), longest);
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
  open.emplace(ways[pose] = 0, pose);
  while (!open.empty()) {
    const auto [way, at] = open.top();
    open.pop();
    if (way > ways[at]) continue;
    for (const int index : edges_at_[at]) {
      const Edge& edge = edges_[index];
      const int other = edge.from + edge.to - at;
      if (way + edge.length < ways[other]) open.emplace(ways[other] = way + edge.length, other);
    }
  }
  return ways;
}

void PoseGraph::relax() {
  if (edges_.empty()) return;
  std::vector<std::array<double, 3>> values;
  values.reserve(poses_.size());
  for (const Pose2& pose : poses_) values.push_back({pose.position.x, pose.position.y, pose.heading});

  ceres::HuberLoss doubt(2);
  ceres::Problem::Options ownership;
  ownership.loss_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
  ownership.disable_all_safety_checks = true;
  ceres::Problem problem(ownership);
  for (const Edge& edge : edges_) {
    problem.AddResidualBlock(new EdgeCost(edge), edge.may_be_wrong ? &doubt : nullptr,
                             values[edge.from].data(), values[edge.to].data());
  }
  problem.SetParameterBlockConstant(values[0].data());

  ceres::Solver::Options options;
  options.linear_solver_type = ceres::SPARSE_NORMAL_CHOLESKY;
  // Unlike CHOLMOD, it gives the same bits whichever BLAS is installed.
  options.sparse_linear_algebra_library_type = ceres::EIGEN_SPARSE;
  options.initial_trust_region_radius = 1e12;
  options.function_tolerance = 1e-3;
  options.logging_type = ceres::SILENT;
  ceres::Solver::Summary summary;
  ceres::Solve(options, &problem, &summary);
  for (std::size_t i = 0; i < poses_.size(); ++i)
    poses_[i] = {{values[i][0], values[i][1]}, wrapped(values[i][2])};
}

}  // namespace wayfield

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
  links_at_.emplace_back().reserve(3);
  return static_cast<int>(poses_.size()) - 1;
}

void PoseGraph::add_edge(const Edge& edge) {
  links_at_[edge.from].push_back({edge.to, static_cast<float>(edge.length)});
  links_at_[edge.to].push_back({edge.from, static_cast<float>(edge.length)});
  edges_.push_back(edge);
}

std::vector<double> PoseGraph::ways_from(int pose, double longest,
                                         const std::function<bool(int)>& is_shut) const {
  std::vector<double> ways(poses_.size(), longest);
  std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>> open;
  open.emplace(ways[pose] = 0, pose);
  while (!open.empty()) {
    const auto [way, at] = open.top();
    open.pop();
    if (way > ways[at]) continue;
    for (const auto [other, length] : links_at_[at]) {
      if (way + length < ways[other] && !(is_shut && is_shut(other)))
        open.emplace(ways[other] = way + length, other);
    }
  }
  return ways;
}

void PoseGraph::relax(int first, int end) {
  if (edges_.empty()) return;
  std::vector<std::array<double, 3>> values;
  values.reserve(poses_.size());
  for (const Pose2& pose : poses_) values.push_back({pose.position.x, pose.position.y, pose.heading});

  ceres::HuberLoss doubt(2);
  ceres::Problem::Options ownership;
  ownership.loss_function_ownership = ceres::DO_NOT_TAKE_OWNERSHIP;
  ownership.disable_all_safety_checks = true;
  ceres::Problem problem(ownership);
  const auto moves = [&](int pose) { return pose >= std::max(first, 1) && pose < end; };
  for (const Edge& edge : edges_) {
    if (!moves(edge.from) && !moves(edge.to)) continue;
    problem.AddResidualBlock(new EdgeCost(edge), edge.may_be_wrong ? &doubt : nullptr,
                             values[edge.from].data(), values[edge.to].data());
    for (const int pose : {edge.from, edge.to}) {
      if (!moves(pose)) problem.SetParameterBlockConstant(values[pose].data());
    }
  }

  ceres::Solver::Options options;
  options.linear_solver_type = ceres::SPARSE_NORMAL_CHOLESKY;
  // Unlike CHOLMOD, it gives the same bits whichever BLAS is installed.
  options.sparse_linear_algebra_library_type = ceres::EIGEN_SPARSE;
  options.initial_trust_region_radius = 1e12;
  options.function_tolerance = 1e-3;
  options.logging_type = ceres::SILENT;
  ceres::Solver::Summary summary;
  ceres::Solve(options, &problem, &summary);
  for (int i = first; i < end; ++i) poses_[i] = {{values[i][0], values[i][1]}, wrapped(values[i][2])};
}

}  // namespace wayfield

#pragma once

#include <utility>
#include <vector>

#include "wayfield/report/plan_report.hpp"

namespace wayfield::cli {

/// Every outcome of a batch for its report, in bounded memory: when the paths outgrow a budget, only every
/// second one is kept, then every fourth, and so on. Alternatives are never kept.
class RouteSample {
 public:
  explicit RouteSample(std::vector<PlannedRoute>& routes) : routes_(routes) {}

  void add(PlannedRoute route) {
    route.plan.alternatives.clear();
    routes_.push_back(std::move(route));
    Path& path = routes_.back().plan.path;
    if (path.empty()) return;
    if (solved_++ % stride_ != 0) {
      path = Path();
      return;
    }
    kept_.push_back(routes_.size() - 1);
    points_ += path.size();
    if (points_ > kMaxPoints && kept_.size() > 1) drop_every_second_path();
  }

 private:
  static constexpr std::size_t kMaxPoints = 200'000;

  void drop_every_second_path() {
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (i % 2 == 0) {
        kept_[i / 2] = kept_[i];
      } else {
        points_ -= std::exchange(routes_[kept_[i]].plan.path, {}).size();
      }
    }
    kept_.resize((kept_.size() + 1) / 2);
    stride_ *= 2;
  }

  std::vector<PlannedRoute>& routes_;
  std::vector<std::size_t> kept_;
  std::size_t solved_ = 0;
  std::size_t stride_ = 1;
  std::size_t points_ = 0;
};

}  // namespace wayfield::cli

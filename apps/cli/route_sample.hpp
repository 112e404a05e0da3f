#pragma once

#include <utility>
#include <vector>

namespace wayfield::cli {

/// Every outcome of a batch for its report, in bounded memory: when the paths outgrow a budget, only every
/// second one is kept, then every fourth, and so on. Alternatives are never kept.
template <typename Route>
class RouteSample {
 public:
  explicit RouteSample(std::vector<Route>& routes) : routes_(routes) {}

  void add(Route route) {
    if constexpr (requires { route.plan.alternatives; }) route.plan.alternatives.clear();
    Route& added = routes_.emplace_back(std::move(route));
    if (added.point_count() == 0) return;
    if (solved_++ % stride_ != 0) {
      added.drop_points();
      return;
    }
    kept_.push_back(routes_.size() - 1);
    points_ += added.point_count();
    if (points_ > kMaxPoints && kept_.size() > 1) drop_every_second_path();
  }

 private:
  static constexpr std::size_t kMaxPoints = 200'000;

  void drop_every_second_path() {
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (i % 2 == 0) {
        kept_[i / 2] = kept_[i];
      } else {
        points_ -= routes_[kept_[i]].point_count();
        routes_[kept_[i]].drop_points();
      }
    }
    kept_.resize((kept_.size() + 1) / 2);
    stride_ *= 2;
  }

  std::vector<Route>& routes_;
  std::vector<std::size_t> kept_;
  std::size_t solved_ = 0;
  std::size_t stride_ = 1;
  std::size_t points_ = 0;
};

}  // namespace wayfield::cli

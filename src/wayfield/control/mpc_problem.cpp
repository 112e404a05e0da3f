#include "wayfield/control/mpc_problem.hpp"

namespace wayfield {

FixedPoints::FixedPoints(Polyline points) : points_(std::move(points)) {
  constexpr double kGroupSide = 48;  // m
  const auto square_of = [](Vec2 point) {
    return std::pair{std::floor(point.x / kGroupSide), std::floor(point.y / kGroupSide)};
  };
  std::ranges::stable_sort(points_, {}, square_of);
  for (std::size_t first = 0, end = 0; first < points_.size(); first = end) {
    while (end < points_.size() && square_of(points_[end]) == square_of(points_[first])) ++end;
    groups_.push_back({bounds_of(std::span(points_).subspan(first, end - first)), first, end});
  }
}

}  // namespace wayfield

#include "wayfield/control/mpc_problem.hpp"

#include <map>

#include "wayfield/maps/cell.hpp"

namespace wayfield {

FixedPoints::FixedPoints(const Polyline& points) {
  constexpr double kGroupSide = 48;  // m
  std::map<std::pair<int, int>, Polyline> squares;
  for (const Vec2 point : points) {
    const Cell square = cell_at(point / kGroupSide);
    squares[{square.x, square.y}].push_back(point);
  }
  for (const auto& [square, own] : squares) {
    groups_.push_back({bounds_of(own), points_.size(), points_.size() + own.size()});
    points_.insert(points_.end(), own.begin(), own.end());
  }
}

}  // namespace wayfield

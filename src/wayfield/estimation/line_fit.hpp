#pragma once

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// Fits a line to points, from sums that can be added and taken away.
struct LineFit {
  double count = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;

  struct Line {
    Vec2 normal;   ///< A unit vector, to either side.
    double along;  ///< The points' variance along the line.
    double across;
  };

  [[nodiscard]] LineFit with(Vec2 point) const {
    return {count + 1,
            x + point.x,
            y + point.y,
            xx + point.x * point.x,
            xy + point.x * point.y,
            yy + point.y * point.y};
  }
  [[nodiscard]] LineFit without(const LineFit& part) const {
    return {count - part.count, x - part.x, y - part.y, xx - part.xx, xy - part.xy, yy - part.yy};
  }
  [[nodiscard]] Line line() const;
};

inline LineFit::Line LineFit::line() const {
  const double share = 1 / count;
  const double var_x = (xx - x * x * share) * share;
  const double var_y = (yy - y * y * share) * share;
  const double covariance = (xy - x * y * share) * share;
  const double half_gap = std::sqrt(squared((var_x - var_y) / 2) + squared(covariance));
  const double along = (var_x + var_y) / 2 + half_gap;
  const Vec2 axis = var_x >= var_y ? Vec2{along - var_y, covariance} : Vec2{covariance, along - var_x};
  return {half_gap > 0 ? left_of(unit(axis)) : Vec2{0, 1}, along, along - 2 * half_gap};
}

}  // namespace wayfield

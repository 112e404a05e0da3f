#include "wayfield/estimation/surface_points.hpp"

namespace wayfield {

SurfacePoints::SurfacePoints(std::span<const SurfacePoint> points)
    : blocks_((points.size() + kBlock - 1) / kBlock), size_(points.size()) {
  for (std::size_t index = 0; index < size_; ++index) {
    Block& block = blocks_[index / kBlock];
    const std::size_t i = index % kBlock;
    block.x[i] = static_cast<float>(points[index].position.x);
    block.y[i] = static_cast<float>(points[index].position.y);
    block.normal_x[i] = static_cast<float>(points[index].normal.x);
    block.normal_y[i] = static_cast<float>(points[index].normal.y);
  }
}

std::vector<Vec2> SurfacePoints::sample(std::size_t most) const {
  std::vector<Vec2> positions(std::min(most, size_));
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = (*this)[(2 * i + 1) * size_ / (2 * positions.size())].position;
  return positions;
}

LineFit::Line LineFit::line() const {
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

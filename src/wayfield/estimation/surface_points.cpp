#include "wayfield/estimation/surface_points.hpp"

namespace wayfield {

std::vector<Vec2> SurfacePoints::sample(std::size_t most) const {
  std::vector<Vec2> positions(std::min(most, size_));
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = (*this)[(2 * i + 1) * size_ / (2 * positions.size())].position;
  return positions;
}

}  // namespace wayfield

#pragma once

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// One connected piece of ground. Its rings may run either way round.
struct Region {
  Polygon outline;
  std::vector<Polygon> holes{};
};

using Area = std::vector<Region>;

/// m^2; above 0 if the corners run anticlockwise.
double signed_size_of(std::span<const Vec2> polygon);
/// m^2, of regions that do not overlap.
double size_of(const Area& area);
Box bounds_of(const Area& area);
bool contains(const Region& region, Vec2 point);

}  // namespace wayfield

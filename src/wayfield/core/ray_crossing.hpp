#pragma once

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// Whether the edge crosses the ray from the point toward +x. A corner on the ray counts as below it, so a
/// ring crosses it oddly just if it holds the point.
constexpr bool crosses_ray(Segment edge, Vec2 point) {
  const auto [from, to] = edge;
  return (from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y);
}

}  // namespace wayfield

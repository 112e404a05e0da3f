#include "wayfield/core/area.hpp"

namespace wayfield {

double signed_size_of(std::span<const Vec2> polygon) {
  double doubled = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    doubled += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  }
  return doubled / 2;
}

double size_of(const Area& area) {
  double size = 0;
  for (const Region& region : area) {
    size += std::abs(signed_size_of(region.outline));
    for (const Polygon& hole : region.holes) size -= std::abs(signed_size_of(hole));
  }
  return size;
}

Box bounds_of(const Area& area) {
  Polyline corners;
  for (const Region& region : area)
    corners.insert(corners.end(), region.outline.begin(), region.outline.end());
  return bounds_of(corners);
}

bool contains(const Region& region, Vec2 point) {
  return contains(region.outline, point) &&
         std::ranges::none_of(region.holes, [&](const Polygon& hole) { return contains(hole, point); });
}

}  // namespace wayfield

#pragma once

#include "wayfield/core/area.hpp"

namespace wayfield {

/// Each outline, and then its holes.
template <typename Visit>
void for_each_ring(const Area& area, const Visit& visit) {
  for (const Region& region : area) {
    visit(region.outline);
    for (const Polygon& hole : region.holes) visit(hole);
  }
}

inline std::size_t corners_in(const Area& area) {
  std::size_t count = 0;
  for_each_ring(area, [&](const Polygon& ring) { count += ring.size(); });
  return count;
}

}  // namespace wayfield

#include "wayfield/maps/cell.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

// Within these, a double places a point to far better than a thousandth of a cell.
constexpr double kFinestResolution = 1e-4;
constexpr double kCoarsestResolution = 1e4;
constexpr double kFurthestOrigin = 1e8;

}  // namespace

GridFrame::GridFrame(double resolution, Pose2 origin)
    : resolution_(resolution), origin_(origin), x_axis_(direction(origin.heading)) {
  require_positive("resolution", resolution);
  require_finite("origin x", origin.position.x);
  require_finite("origin y", origin.position.y);
  require_finite("origin yaw", origin.heading);
  require_within("resolution", resolution, kFinestResolution, kCoarsestResolution);
  if (norm(origin.position) > kFurthestOrigin) {
    throw InputError(fmt::format("origin is ({}, {}), but must be within {} m of (0, 0)", origin.position.x,
                                 origin.position.y, kFurthestOrigin));
  }
}

Polyline GridFrame::all_in_map(Polyline points) const {
  for (Vec2& point : points) point = map_from_grid(point);
  return points;
}

}  // namespace wayfield

#pragma once

#include <optional>

#include "wayfield/core/area.hpp"

namespace wayfield {

/// Zones and a fence as an autopilot can hold them: no holes, one outline to stay inside, and few corners.
/// A zone only ever grows, and the fence only shrinks.
struct Geofence {
  Area no_fly{};
  Area fence{};
  Area left_out{};  ///< The farthest zones, if there are more than it can hold.
};

/// `area` is what will be flown over. It picks among the fence's parts, and keeps a zone's hole open.
/// No corner is cut across `home`.
Geofence geofence_of(const Area& no_fly, const Area& fence, const Area& area, std::optional<Vec2> home = {});

}  // namespace wayfield

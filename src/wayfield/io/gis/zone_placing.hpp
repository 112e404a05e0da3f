#pragma once

#include <string>

#include "wayfield/core/area.hpp"
#include "wayfield/io/gis/local_frame.hpp"

namespace wayfield {

/// m north, south, east and west of a frame's origin within which zones are kept. No flight may go further.
inline constexpr double kZoneReach = 150'000;

/// The parts within reach of zones given in degrees. It adds a note if some are wholly out of reach, and
/// throws InputError if all are, as their coordinates are then likely to be wrong. `kind` names a zone.
Area placed_zones(const Area& zones, std::string_view kind, const LocalFrame& frame,
                  std::vector<std::string>& notes);

/// Throws an InputError about `what` if it is out of reach.
Vec2 placed_point(Vec2 degrees, std::string_view what, const LocalFrame& frame);

}  // namespace wayfield

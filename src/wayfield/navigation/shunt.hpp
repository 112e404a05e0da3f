#pragma once

#include <optional>

#include "wayfield/control/dwa.hpp"

namespace wayfield {

/// A pivot, and then a straight move.
struct Shunt {
  double turn = 0;    ///< rad
  double length = 0;  ///< m; negative in reverse
};

/// The shortest that keeps clear of the hazards, which are in the vehicle's frame, and ends with room for any
/// pivot. Nothing if there is that room already, or none within a few lengths of the hull.
std::optional<Shunt> shunt_to_room(const Footprint& hull, std::span<const Hazard> hazards);

}  // namespace wayfield

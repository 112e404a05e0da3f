#pragma once

#include "wayfield/navigation/driver.hpp"

namespace wayfield {

inline bool crosses_unknown(const Mission& mission) { return mission.allow_unknown || !mission.map; }

/// The grid that a Driver works on: the mission's map or a blank one, with room round the start and the goals
/// if routes may cross the unknown. Throws InputError on a bad mission.
OccupancyGrid mission_map(const Mission& mission, const GroundVehicle& vehicle);

}  // namespace wayfield

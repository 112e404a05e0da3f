#pragma once

#include "wayfield/core/vehicle.hpp"

// How far and for how long a ground vehicle may drive on what its lidar has shown.
namespace wayfield {

/// The vehicle, no faster than lets it stop within the range of its oldest scan. Throws InputError on a bad
/// vehicle, and if it has no lidar or one that is too short.
GroundVehicle within_its_sight(GroundVehicle vehicle);

/// Seconds from a scan's stamp until the vehicle brakes for want of a newer one.
double scan_lifetime(const GroundVehicle& vehicle);
/// The same where a stop would leave it in a mover's way.
double longest_blind_run(const GroundVehicle& vehicle);

}  // namespace wayfield

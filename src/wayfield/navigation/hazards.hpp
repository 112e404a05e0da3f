#pragma once

#include "wayfield/control/dwa.hpp"
#include "wayfield/navigation/surroundings.hpp"

namespace wayfield {

/// What the next command must keep away from, for a vehicle that will start on it at `next`. `clearance` is
/// what to keep from fixed things; a vehicle that is closer than that already may get no closer.
std::vector<Hazard> hazards_for(const Surroundings& surroundings, std::span<const Mover> movers,
                                const Dwa& dwa, const GroundVehicle& vehicle, const Motion& next,
                                double clearance);

}  // namespace wayfield

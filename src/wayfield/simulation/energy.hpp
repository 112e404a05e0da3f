#pragma once

#include "wayfield/simulation/scenario.hpp"

namespace wayfield {

/// The joules that the battery gives for a short step on level ground. Braking returns none.
double energy_of_step(const EnergyModel& model, const Footprint& hull, const Motion& from, const Motion& to,
                      double duration);

}  // namespace wayfield

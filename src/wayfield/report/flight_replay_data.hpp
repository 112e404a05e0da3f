#pragma once

#include <nlohmann/json_fwd.hpp>

#include "wayfield/simulation/flight.hpp"

namespace wayfield {

/// What web/flight_replay.js takes.
nlohmann::json replay_data(const Flight& flight);

}  // namespace wayfield

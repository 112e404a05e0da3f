#pragma once

#include "cli/simulate_command.hpp"
#include "wayfield/io/scenario_file.hpp"

namespace wayfield::cli {

/// Whether the file is a map, and not a scenario. Throws InputError if the flags do not suit it.
bool is_trip_on_map(const SimulateRequest& request);

ScenarioFile scenario_of_trip(const SimulateRequest& request);

}  // namespace wayfield::cli

#pragma once

#include "cli/settings.hpp"
#include "cli/simulate_command.hpp"
#include "wayfield/io/scenario_file.hpp"
#include "wayfield/io/scenario_flight_file.hpp"

namespace wayfield::cli {

/// Every setting that a simulation used, defaults included.
Settings simulate_settings(const SimulateRequest& request, const CommonOptions& common,
                           const ScenarioFile& file);
Settings simulate_settings(const SimulateRequest& request, const CommonOptions& common,
                           const FlightScenarioFile& file, const PilotOptions& pilot);

}  // namespace wayfield::cli

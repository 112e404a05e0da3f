#pragma once

#include <filesystem>

#include "wayfield/io/gis/local_frame.hpp"
#include "wayfield/simulation/flight_scenario.hpp"

namespace wayfield {

/// The file that a scenario takes its area from.
struct Boundary {
  std::filesystem::path path{};  ///< From the working folder.
  std::optional<int> feature{};
  LocalFrame frame{};                ///< Of every place in the scenario.
  std::vector<std::string> notes{};  ///< What was left out or assumed. Show the user.
};

struct FlightScenarioFile {
  FlightScenario scenario;
  std::optional<Boundary> boundary{};
};

/// Whether the file is one for load_flight_scenario, and not for load_scenario. Throws an InputError if it or
/// its vehicle cannot be read.
bool is_flight_scenario(const std::filesystem::path& path);

/// Reads a scenario with its aircraft and area; docs/formats.md has the keys. Throws an InputError that names
/// the file, the line and the rule.
FlightScenarioFile load_flight_scenario(const std::filesystem::path& path);

}  // namespace wayfield

#pragma once

#include <string>

#include "wayfield/core/aircraft.hpp"

namespace wayfield {

/// The built-in aircraft of that name, or else the one that a YAML file describes.
/// Throws an InputError that names the file, the line and the rule.
Aircraft load_aircraft(const std::string& name_or_path);

/// Whether the name or file is one for load_aircraft, and not for load_vehicle.
/// Throws an InputError if the file is not YAML.
bool is_aircraft(const std::string& name_or_path);

}  // namespace wayfield

#pragma once

#include <string>

#include "wayfield/core/vehicle.hpp"

namespace wayfield {

/// The built-in vehicle of that name, or else the one that a YAML file describes.
/// Throws an InputError that names the file, the line and the rule.
GroundVehicle load_vehicle(const std::string& name_or_path);

}  // namespace wayfield

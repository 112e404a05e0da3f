#pragma once

#include "wayfield/core/vehicle.hpp"
#include "wayfield/io/yaml_file.hpp"

// What the files of ground vehicles and of aircraft have in common.
namespace wayfield {

enum class VehicleType { kDifferential, kFixedWing, kMultirotor };

/// Nothing if the value names none.
std::optional<VehicleType> vehicle_type_of(const YamlValue& value);

Lidar lidar_of(const YamlValue& value);

}  // namespace wayfield

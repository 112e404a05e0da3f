#include "wayfield/io/vehicle_fields.hpp"

#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

void require_field_of_view(std::string_view name, double degrees) {
  require_positive(name, degrees);
  if (degrees > 360) throw InputError(std::string(name) + " must be at most 360");
}

}  // namespace

std::optional<VehicleType> vehicle_type_of(const YamlValue& value) {
  const std::string type = folded_name(value.text());
  if (type == "differential") return VehicleType::kDifferential;
  if (type == folded_name("fixed_wing")) return VehicleType::kFixedWing;
  if (type == "multirotor") return VehicleType::kMultirotor;
  return std::nullopt;
}

Lidar lidar_of(const YamlValue& value) {
  Lidar lidar;
  value.read_fields({
      {"range", number_into(lidar.range, require_positive), Presence::kRequired},
      {"field_of_view_deg", degrees_into(lidar.field_of_view, require_field_of_view), Presence::kRequired},
      {"beams", integer_into(lidar.beams, require_positive), Presence::kRequired},
      {"rate", number_into(lidar.rate, require_positive), Presence::kRequired},
      {"noise", number_into(lidar.noise, require_not_negative)},
  });
  return lidar;
}

}  // namespace wayfield

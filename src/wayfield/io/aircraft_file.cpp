#include "wayfield/io/aircraft_file.hpp"

#include <fmt/format.h>

#include "wayfield/io/input_file.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/io/vehicle_fields.hpp"

namespace wayfield {
namespace {

constexpr double kGentleRadius = 10'000;  // m; one that can be flown at any airspeed

bool is_among(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

/// So that the type's spelling, fixed_wing, names the built-in one too.
std::string built_in_spelling(const std::string& typed) {
  std::string name = lower_case(typed);
  std::ranges::replace(name, '_', '-');
  return name;
}

/// Without a type, it is a ground vehicle.
VehicleType type_in(const YamlValue& root) {
  std::optional<VehicleType> type = VehicleType::kDifferential;
  const auto read_type = [&](const YamlValue& value) {
    type = vehicle_type_of(value);
    if (!type) value.refuse("differential, fixed_wing or multirotor");
  };
  root.read_fields({{"type", read_type}}, OtherKeys::kIgnore);
  return *type;
}

Aircraft read_aircraft(const std::filesystem::path& path) {
  const YamlValue root = YamlValue::load(path);
  const VehicleType type = type_in(root);
  if (type == VehicleType::kDifferential) {
    throw FileError({path}, "this is a ground vehicle, but a flight needs type: fixed_wing or multirotor");
  }
  Aircraft aircraft{.name = path.stem().string(), .hovers = type == VehicleType::kMultirotor};
  // It is read before the speeds that a file may give in place of these.
  const auto read_airspeed = [&](const YamlValue& value) {
    const Aircraft usual = aircraft_with(value.number(), aircraft.hovers ? 0 : kGentleRadius);
    aircraft.airspeed = usual.airspeed;
    aircraft.min_airspeed = usual.min_airspeed;
    aircraft.max_airspeed = usual.max_airspeed;
  };
  root.read_fields({
      {"type", [](const YamlValue&) {}},
      {"name", [&](const YamlValue& value) { aircraft.name = value.text(); }},
      {"airspeed", read_airspeed, Presence::kRequired},
      {"min_airspeed", number_into(aircraft.min_airspeed, require_not_negative)},
      {"max_airspeed", number_into(aircraft.max_airspeed, require_positive)},
      {"max_acceleration", number_into(aircraft.max_acceleration, require_positive)},
      {"max_bank_deg", degrees_into(aircraft.max_bank, require_positive)},
      {"roll_time_constant", number_into(aircraft.roll_time_constant, require_not_negative)},
      {"max_climb_rate", number_into(aircraft.max_climb_rate, require_positive)},
      {"max_sink_rate", number_into(aircraft.max_sink_rate, require_positive)},
      {"clearance", number_into(aircraft.clearance, require_not_negative)},
      {"separation", number_into(aircraft.separation, require_not_negative)},
      {"lidar", [&](const YamlValue& value) { aircraft.lidar = lidar_of(value); }},
  });
  at_place({path}, [&] { aircraft.validate(); });
  return aircraft;
}

}  // namespace

Aircraft load_aircraft(const std::string& name_or_path) {
  if (names_a_file(name_or_path, built_in_aircraft_names())) return read_aircraft(name_or_path);
  const std::string name = built_in_spelling(name_or_path);
  if (is_among(built_in_vehicle_names(), name)) {
    throw InputError(fmt::format("'{}' is a ground vehicle, but a flight needs an aircraft: {}, or a file",
                                 name, fmt::join(built_in_aircraft_names(), ", ")));
  }
  return built_in_aircraft(name);
}

bool is_aircraft(const std::string& name_or_path) {
  if (is_among(built_in_aircraft_names(), built_in_spelling(name_or_path))) return true;
  return names_a_file(name_or_path, built_in_vehicle_names()) &&
         type_in(YamlValue::load(name_or_path)) != VehicleType::kDifferential;
}

}  // namespace wayfield

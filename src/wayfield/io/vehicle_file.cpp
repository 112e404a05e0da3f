#include "wayfield/io/vehicle_file.hpp"

#include "wayfield/io/text.hpp"
#include "wayfield/io/yaml_file.hpp"

namespace wayfield {
namespace {

void require_ground_type(const YamlValue& value) {
  const std::string type = folded_name(value.text());
  if (type == folded_name("fixed_wing")) {
    throw InputError("this is a fixed_wing aircraft, but a route on the ground needs type: differential");
  }
  if (type != "differential") value.refuse("differential");
}

Footprint polygon_of(const YamlValue& value) {
  Polygon corners;
  for (const YamlValue& corner : value.items()) {
    const std::vector<double> point = corner.numbers({"x", "y"});
    corners.push_back({point[0], point[1]});
  }
  return Footprint::polygon(std::move(corners));
}

void require_field_of_view(std::string_view name, double degrees) {
  require_positive(name, degrees);
  if (degrees > 360) throw InputError(std::string(name) + " must be at most 360");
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

GroundVehicle read_vehicle(const std::filesystem::path& path) {
  GroundVehicle vehicle{.name = path.stem().string()};
  MotionLimits& limits = vehicle.limits;
  bool has_hull = false;
  const auto set_hull = [&](Footprint footprint) {
    if (has_hull) throw InputError("the vehicle has a radius and a footprint, but must have only one");
    vehicle.footprint = std::move(footprint);
    has_hull = true;
  };
  YamlValue::load(path).read_fields({
      {"type", require_ground_type},
      {"name", [&](const YamlValue& value) { vehicle.name = value.text(); }},
      {"radius", [&](const YamlValue& value) { set_hull(Footprint::disc(value.number())); }},
      {"footprint", [&](const YamlValue& value) { set_hull(polygon_of(value)); }},
      {"clearance", number_into(vehicle.clearance, require_not_negative)},
      {"max_speed", number_into(limits.max_speed, require_positive)},
      {"max_acceleration", number_into(limits.max_acceleration, require_positive)},
      {"max_turn_rate_deg", degrees_into(limits.max_turn_rate, require_positive)},
      {"max_turn_acceleration_deg", degrees_into(limits.max_turn_acceleration, require_positive)},
      {"lidar", [&](const YamlValue& value) { vehicle.lidar = lidar_of(value); }},
  });
  if (!has_hull) throw FileError({path}, "the vehicle must have a radius or a footprint");
  at_place({path}, [&] { vehicle.validate(); });
  return vehicle;
}

}  // namespace

GroundVehicle load_vehicle(const std::string& name_or_path) {
  const std::string name = lower_case(name_or_path);
  const std::vector<std::string> built_in = built_in_vehicle_names();
  std::error_code ignored;
  const bool is_path =
      name.find_first_of("./") != std::string::npos ||
      (std::ranges::find(built_in, name) == built_in.end() && std::filesystem::exists(name_or_path, ignored));
  return is_path ? read_vehicle(name_or_path) : built_in_vehicle(name);
}

}  // namespace wayfield

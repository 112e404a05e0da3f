#include "cli/settings.hpp"

namespace wayfield::cli {

Json paths_json(const std::vector<std::filesystem::path>& paths) {
  return list_json(paths, [](const std::filesystem::path& path) { return path.string(); });
}

void add_vehicle(Settings& settings, const GroundVehicle& vehicle) {
  settings.add_text("vehicle", vehicle.name);
  if (vehicle.footprint.is_round()) {
    settings.add("radius_m", vehicle.footprint.enclosing_radius());
  } else {
    const auto corner_json = [](Vec2 corner) { return Json::list({corner.x, corner.y}); };
    settings.add("footprint_m", list_json(vehicle.footprint.corners(), corner_json));
  }
  settings.add("max_speed", vehicle.limits.max_speed);
  settings.add("max_acceleration", vehicle.limits.max_acceleration);
  settings.add("max_turn_rate_deg", typed_degrees(vehicle.limits.max_turn_rate));
  settings.add("max_turn_acceleration_deg", typed_degrees(vehicle.limits.max_turn_acceleration));
  settings.add("clearance_m", vehicle.clearance);
}

void add_common(Settings& settings, const CommonOptions& common) {
  settings.add("seed", common.seed);
  settings.add("threads", common.threads);
  settings.add_text("version", WAYFIELD_VERSION);
}

}  // namespace wayfield::cli

#include "cli/settings.hpp"

namespace wayfield::cli {

std::string facts_text(const std::vector<Fact>& facts) {
  std::string text;
  for (const auto& [name, value] : facts) text.append(name).append(": ").append(value).append("\n");
  return text;
}

Json paths_json(const std::vector<std::filesystem::path>& paths) {
  return list_json(paths, [](const std::filesystem::path& path) { return path.string(); });
}

Json pose_json(const Pose2& pose) {
  return Json::list({pose.position.x, pose.position.y, typed_degrees(pose.heading)});
}

void add_footprint(Settings& settings, const Footprint& footprint) {
  if (footprint.is_round()) {
    settings.add("radius_m", footprint.enclosing_radius());
  } else {
    const auto corner_json = [](Vec2 corner) { return Json::list({corner.x, corner.y}); };
    settings.add("footprint_m", list_json(footprint.corners(), corner_json));
  }
}

void add_vehicle(Settings& settings, const GroundVehicle& vehicle) {
  settings.add_text("vehicle", vehicle.name);
  add_footprint(settings, vehicle.footprint);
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

#include "cli/plan_settings.hpp"

#include "cli/flag_values.hpp"

namespace wayfield::cli {
namespace {

/// Rounded, so that 60 degrees do not come back from radians as 59.99999999999999.
double typed_degrees(double radians) { return std::round(to_degrees(radians) * 1e9) / 1e9; }

Json waypoint_json(const Waypoint& waypoint) {
  std::vector<Json> numbers{waypoint.x, waypoint.y};
  if (waypoint.heading) numbers.emplace_back(typed_degrees(*waypoint.heading));
  return Json::list(numbers);
}

template <typename Item, typename Convert>
Json list_json(const std::vector<Item>& items, Convert convert) {
  std::vector<Json> values(items.size());
  std::ranges::transform(items, values.begin(), convert);
  return Json::list(values);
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

}  // namespace

Settings plan_settings(const PlanRequest& request, const CommonOptions& common, const Planner& planner) {
  Settings settings;
  settings.add_text("map", request.map.string());
  settings.add("keep_out", list_json(request.keep_out, [](const auto& mask) { return mask.string(); }));
  if (request.queries) {
    settings.add_text("queries", request.queries->string());
  } else {
    settings.add("from", waypoint_json(*request.from));
    settings.add("via", list_json(request.via, waypoint_json));
    settings.add("to", waypoint_json(*request.to));
  }
  add_vehicle(settings, planner.vehicle());
  settings.add("preferred_clearance_m", planner.options().preferred_clearance.value_or(0));
  settings.add("allow_unknown", planner.options().allow_unknown);
  settings.add_text("planner", request.planner);
  settings.add_text("heuristic", name_of(planner.options().heuristic));
  settings.add("seed", common.seed);
  settings.add("threads", common.threads);
  settings.add_text("version", WAYFIELD_VERSION);
  return settings;
}

}  // namespace wayfield::cli

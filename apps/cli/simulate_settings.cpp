#include "cli/simulate_settings.hpp"

#include "cli/flag_values.hpp"
#include "cli/survey_values.hpp"

namespace wayfield::cli {
namespace {

void add_lidar(Settings& settings, const Lidar& lidar, const auto& faults) {
  settings.add("lidar_range_m", lidar.range);
  settings.add("lidar_field_of_view_deg", typed_degrees(lidar.field_of_view));
  settings.add("lidar_beams", lidar.beams);
  settings.add("lidar_rate_hz", lidar.rate);
  settings.add("lidar_noise_m", lidar.noise);
  settings.add("lidar_outages_s", list_json(faults.lidar_outages, [](TimeSpan span) {
                 return Json::list({span.from, span.to});
               }));
  settings.add("dropout_share", faults.dropout_share);
  settings.add("lost_scan_share", faults.scan_delivery.lost_share);
  settings.add("lidar_delay_s",
               Json::list({faults.scan_delivery.least_delay, faults.scan_delivery.most_delay}));
}

void add_pose_source(Settings& settings, const std::optional<PoseNoise>& fix) {
  settings.add_text("pose", fix ? "fix" : "own");
  if (!fix) return;
  settings.add("pose_noise_m", fix->position);
  settings.add("pose_noise_deg", typed_degrees(fix->heading));
}

void add_energy_model(Settings& settings, const EnergyModel& model) {
  settings.add("mass_kg", model.mass);
  settings.add("rolling_resistance", model.rolling_resistance);
  settings.add("turning_resistance", model.turning_resistance);
  settings.add("efficiency", model.efficiency);
  settings.add("idle_power_w", model.idle_power);
}

void add_survey(Settings& settings, const FlightScenarioFile& file) {
  const FlightScenario& scenario = file.scenario;
  if (const auto& boundary = file.boundary) {
    settings.add_text("area", boundary->path.string());
    if (boundary->feature) settings.add("feature", *boundary->feature);
  }
  settings.add("start", pose_json(scenario.mission.start));
  settings.add("altitude_m", scenario.altitude);
  settings.add("spacing_m", scenario.mission.spacing);
  settings.add("swath_m", scenario.mission.swath);
  settings.add("time_limit_s", scenario.time_limit);
}

void add_wind(Settings& settings, Vec2 wind, double gust) {
  const double bearing = wind == Vec2{} ? 0 : typed_degrees(std::atan2(-wind.x, -wind.y));
  settings.add("wind_from_deg", as_typed(std::fmod(bearing + 360, 360)));
  settings.add("wind_speed", as_typed(norm(wind)));
  settings.add("gust", gust);
}

void add_fixed_wing(Settings& settings, const Aircraft& aircraft) {
  settings.add_text("vehicle", aircraft.name);
  settings.add("airspeed", aircraft.airspeed);
  settings.add("min_airspeed", aircraft.min_airspeed);
  settings.add("max_airspeed", aircraft.max_airspeed);
  settings.add("max_acceleration", aircraft.max_acceleration);
  settings.add("max_bank_deg", typed_degrees(aircraft.max_bank));
  settings.add("roll_time_constant_s", aircraft.roll_time_constant);
  settings.add("clearance_m", aircraft.clearance);
  settings.add("separation_m", aircraft.separation);
}

void add_flight_faults(Settings& settings, const FlightFaults& faults) {
  add_pose_source(settings, faults.pose_noise);
  settings.add("bank_noise_deg", typed_degrees(faults.bank_noise));
  settings.add("airspeed_noise", faults.airspeed_noise);
  settings.add("turn_rate_error", faults.turn_rate_error);
}

void add_pilot(Settings& settings, const SimulateRequest& request, const PilotOptions& pilot) {
  settings.add_text("pattern", name_of(pilot.pattern));
  settings.add_text("turns", name_of(pilot.turns));
  settings.add("threaded", pilot.threaded);
  if (!pilot.policy) return settings.add_text("policy", "none");
  settings.add_text("policy", request.policy.value_or("untrained").string());
  settings.add("learning_rate", pilot.policy->learning_rate);
  settings.add("discount", pilot.policy->discount);
}

}  // namespace

Settings simulate_settings(const SimulateRequest& request, const CommonOptions& common,
                           const ScenarioFile& file) {
  const Scenario& scenario = file.scenario;
  Settings settings;
  settings.add_text("scenario", request.scenario.string());
  if (file.map) settings.add_text("map", file.map->string());
  if (file.world) settings.add_text("world", file.world->string());
  settings.add("keep_out", paths_json(file.keep_out));
  settings.add("allow_unknown", scenario.mission.allow_unknown);
  settings.add("goals", scenario.mission.goals.size());
  settings.add("goal_tolerance_m", scenario.mission.goal_tolerance);
  settings.add("time_limit_s", scenario.time_limit);
  settings.add_text("controller", name_of(scenario.mission.controller));
  add_vehicle(settings, scenario.vehicle);
  add_lidar(settings, *scenario.vehicle.lidar, scenario.faults);
  settings.add("odometry_slip", scenario.faults.odometry_slip);
  add_pose_source(settings, scenario.fix_noise());
  add_energy_model(settings, scenario.energy);
  settings.add("runs", request.runs);
  add_common(settings, common);
  return settings;
}

Settings simulate_settings(const SimulateRequest& request, const CommonOptions& common,
                           const FlightScenarioFile& file, const PilotOptions& pilot) {
  const FlightScenario& scenario = file.scenario;
  Settings settings;
  settings.add_text("scenario", request.scenario.string());
  add_survey(settings, file);
  add_wind(settings, scenario.wind, scenario.gust);
  add_fixed_wing(settings, scenario.aircraft);
  add_lidar(settings, *scenario.aircraft.lidar, scenario.faults);
  add_flight_faults(settings, scenario.faults);
  add_pilot(settings, request, pilot);
  settings.add("runs", request.runs);
  add_common(settings, common);
  return settings;
}

}  // namespace wayfield::cli

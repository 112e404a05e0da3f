#include "cli/simulate_settings.hpp"

namespace wayfield::cli {
namespace {

void add_sensors(Settings& settings, const Lidar& lidar, const SensorFaults& faults) {
  settings.add("lidar_range_m", lidar.range);
  settings.add("lidar_field_of_view_deg", typed_degrees(lidar.field_of_view));
  settings.add("lidar_beams", lidar.beams);
  settings.add("lidar_rate_hz", lidar.rate);
  settings.add("lidar_noise_m", lidar.noise);
  settings.add("lidar_outages_s", list_json(faults.lidar_outages, [](TimeSpan span) {
                 return Json::list({span.from, span.to});
               }));
  settings.add("dropout_share", faults.dropout_share);
  settings.add("odometry_slip", faults.odometry_slip);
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
  settings.add_text("controller", scenario.mission.controller == Controller::kFlow ? "flow" : "dwa");
  add_vehicle(settings, scenario.vehicle);
  add_sensors(settings, *scenario.vehicle.lidar, scenario.faults);
  add_pose_source(settings, scenario.fix_noise());
  add_energy_model(settings, scenario.energy);
  settings.add("runs", request.runs);
  add_common(settings, common);
  return settings;
}

}  // namespace wayfield::cli

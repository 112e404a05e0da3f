#include "wayfield/io/scenario_file.hpp"

#include <fmt/core.h>

#include "wayfield/io/keep_out_file.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/scenario_fields.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/io/vehicle_file.hpp"
#include "wayfield/simulation/scenario_rules.hpp"

namespace wayfield {
namespace {

using namespace scenario_rules;

constexpr int kMostMasks = 100;

void refuse_flight_key(const YamlValue& value) {
  throw InputError(
      fmt::format("'{}' is for a fixed wing, but this vehicle drives on the ground", value.name()));
}

Controller controller_of(const YamlValue& value) {
  const std::string name = lower_case(value.text());
  if (name != "dwa" && name != "flow") value.refuse("dwa or flow");
  return name == "flow" ? Controller::kFlow : Controller::kDwa;
}

EnergyModel energy_model_of(const YamlValue& value) {
  EnergyModel model;
  value.read_fields({
      {"mass", number_into(model.mass, require_positive)},
      {"rolling_resistance", number_into(model.rolling_resistance, require_not_negative)},
      {"turning_resistance", number_into(model.turning_resistance, require_not_negative)},
      {"efficiency", number_into(model.efficiency, require_efficiency)},
      {"idle_power", number_into(model.idle_power, require_not_negative)},
  });
  return model;
}

GroundVehicle vehicle_of(const YamlValue& value) {
  GroundVehicle vehicle = is_vehicle_file(value) ? load_vehicle(file_of(value).string())
                                                 : built_in_vehicle(lower_case(value.text()));
  require_vehicle(vehicle);
  return vehicle;
}

/// With no map, the vehicle is told the zones and nothing else.
OccupancyGrid zoned_map(const Mission& mission, const std::vector<std::filesystem::path>& masks) {
  OccupancyGrid map =
      mission.map ? *mission.map : OccupancyGrid(1, 1, load_map(masks.front()).frame(), Occupancy::kUnknown);
  for (const std::filesystem::path& mask : masks) add_keep_out(map, mask, mission.allow_unknown);
  return map;
}

void load_maps(ScenarioFile& file) {
  Mission& mission = file.scenario.mission;
  if (file.map) mission.map = std::make_shared<OccupancyGrid>(load_map(*file.map));
  file.scenario.world = file.world ? std::make_shared<OccupancyGrid>(load_map(*file.world)) : mission.map;
  if (file.keep_out.empty()) return;
  if (!file.map) mission.allow_unknown = true;
  mission.map = std::make_shared<OccupancyGrid>(zoned_map(mission, file.keep_out));
}

}  // namespace

ScenarioFile load_scenario(const std::filesystem::path& path) {
  ScenarioFile file;
  Scenario& scenario = file.scenario;
  Mission& mission = scenario.mission;
  SensorFaults& faults = scenario.faults;
  YamlValue::load(path).read_fields({
      {"vehicle", [&](const YamlValue& value) { scenario.vehicle = vehicle_of(value); }, Presence::kRequired},
      {"survey", refuse_flight_key, Presence::kMisplaced},
      {"wind", refuse_flight_key, Presence::kMisplaced},
      {"bank_noise_deg", refuse_flight_key, Presence::kMisplaced},
      {"airspeed_noise", refuse_flight_key, Presence::kMisplaced},
      {"turn_rate_error", refuse_flight_key, Presence::kMisplaced},
      {"controller", [&](const YamlValue& value) { mission.controller = controller_of(value); }},
      {"map", [&](const YamlValue& value) { file.map = file_of(value); }},
      {"world", [&](const YamlValue& value) { file.world = file_of(value); }},
      {"keep_out",
       [&](const YamlValue& value) {
         const std::vector<YamlValue> masks = value.items();
         require_within("the number of keep_out masks", static_cast<double>(masks.size()), 0, kMostMasks);
         for (const YamlValue& mask : masks) file.keep_out.push_back(file_of(mask));
       }},
      {"allow_unknown", [&](const YamlValue& value) { mission.allow_unknown = value.flag(); }},
      {"start", [&](const YamlValue& value) { mission.start = start_of(value); }, Presence::kRequired},
      {"goals", points_into(mission.goals, require_goals), Presence::kRequired},
      {"goal_tolerance", number_into(mission.goal_tolerance, require_positive)},
      {"time_limit", number_into(scenario.time_limit, require_time_limit)},
      {"obstacles", obstacles_into(scenario.polygons, scenario.movers)},
      {"pose_noise", [&](const YamlValue& value) { faults.pose_noise = pose_noise_of(value, {}); }},
      {"dropout_share", number_into(faults.dropout_share, require_share)},
      {"odometry_slip", number_into(faults.odometry_slip, require_share)},
      {"lidar_outages", [&](const YamlValue& value) { faults.lidar_outages = time_spans_of(value); }},
      {"lidar_delay", delay_into(faults.scan_delivery)},
      {"lost_scan_share", number_into(faults.scan_delivery.lost_share, require_share)},
      {"energy", [&](const YamlValue& value) { scenario.energy = energy_model_of(value); }},
  });
  load_maps(file);
  return file;
}

}  // namespace wayfield

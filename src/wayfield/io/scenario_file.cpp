#include "wayfield/io/scenario_file.hpp"

#include <fmt/core.h>

#include <array>

#include "wayfield/io/keep_out_file.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/text.hpp"
#include "wayfield/io/vehicle_file.hpp"
#include "wayfield/io/yaml_file.hpp"
#include "wayfield/simulation/scenario_rules.hpp"

namespace wayfield {
namespace {

using namespace scenario_rules;

Vec2 point_of(const YamlValue& value) {
  const std::vector<double> numbers = value.numbers({"x", "y"});
  for (const double number : numbers) require_coordinate("a coordinate of " + value.name(), number);
  return {numbers[0], numbers[1]};
}

YamlReader points_into(std::vector<Vec2>& points, void (*rule)(std::string_view, std::span<const Vec2>)) {
  return [&points, rule](const YamlValue& value) {
    for (const YamlValue& item : value.items()) points.push_back(point_of(item));
    rule(value.name(), points);
  };
}

void refuse_flight(const YamlValue& value) {
  throw InputError(fmt::format("'{}' is for a fixed-wing survey, but only ground vehicles can be simulated",
                               value.name()));
}

Controller controller_of(const YamlValue& value) {
  const std::string name = lower_case(value.text());
  if (name != "dwa" && name != "flow") value.refuse("dwa or flow");
  return name == "flow" ? Controller::kFlow : Controller::kDwa;
}

Pose2 start_of(const YamlValue& value) {
  Pose2 start;
  value.read_fields({
      {"position", [&](const YamlValue& point) { start.position = point_of(point); }, Presence::kRequired},
      {"heading_deg",
       [&](const YamlValue& angle) { start.heading = to_radians(std::remainder(angle.number(), 360)); }},
  });
  return start;
}

void add_obstacle(const YamlValue& value, Scenario& scenario) {
  constexpr double kNotGiven = -1;
  Polygon polygon;
  LoopingMover mover{{}, kNotGiven, kNotGiven};
  value.read_fields({
      {"polygon", points_into(polygon, require_polygon)},
      {"loop", points_into(mover.loop, require_loop)},
      {"radius", number_into(mover.radius, require_size)},
      {"speed", number_into(mover.speed, require_speed)},
  });
  const std::array given{!mover.loop.empty(), mover.radius != kNotGiven, mover.speed != kNotGiven};
  if (std::ranges::count(given, polygon.empty()) != std::ssize(given)) {
    throw FileError(value.place(),
                    value.name() + " must have a polygon alone, or else a loop, a radius and a speed");
  }
  if (polygon.empty()) {
    scenario.movers.push_back(std::move(mover));
  } else {
    scenario.polygons.push_back(std::move(polygon));
  }
}

void add_obstacles(const YamlValue& value, Scenario& scenario) {
  const std::vector<YamlValue> items = value.items();
  require_obstacle_count(items.size());
  for (const YamlValue& item : items) add_obstacle(item, scenario);
}

PoseNoise pose_noise_of(const YamlValue& value) {
  PoseNoise noise;
  value.read_fields({
      {"position", number_into(noise.position, require_size)},
      {"heading_deg", degrees_into(noise.heading, require_not_negative)},
  });
  return noise;
}

std::vector<TimeSpan> time_spans_of(const YamlValue& value) {
  std::vector<TimeSpan> spans;
  for (const YamlValue& item : value.items()) {
    const std::vector<double> ends = item.numbers({"from", "to"});
    spans.push_back({ends[0], ends[1]});
    at_place(item.place(), [&] { require_time_span(item.name(), spans.back()); });
  }
  return spans;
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

/// The file that a value names, counted from the scenario's folder.
std::filesystem::path file_of(const YamlValue& value) {
  std::filesystem::path path = value.place().file.parent_path() / value.text();
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw FileError(value.place(),
                    fmt::format("{} names {}, which is not there", value.name(), path.string()));
  }
  return path;
}

GroundVehicle vehicle_of(const YamlValue& value) {
  const bool is_file = value.text().find_first_of("./") != std::string::npos;
  GroundVehicle vehicle =
      is_file ? load_vehicle(file_of(value).string()) : built_in_vehicle(lower_case(value.text()));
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
      {"survey", refuse_flight},
      {"wind", refuse_flight},
      {"vehicle", [&](const YamlValue& value) { scenario.vehicle = vehicle_of(value); }, Presence::kRequired},
      {"controller", [&](const YamlValue& value) { mission.controller = controller_of(value); }},
      {"map", [&](const YamlValue& value) { file.map = file_of(value); }},
      {"world", [&](const YamlValue& value) { file.world = file_of(value); }},
      {"keep_out",
       [&](const YamlValue& value) {
         for (const YamlValue& mask : value.items()) file.keep_out.push_back(file_of(mask));
       }},
      {"allow_unknown", [&](const YamlValue& value) { mission.allow_unknown = value.flag(); }},
      {"start", [&](const YamlValue& value) { mission.start = start_of(value); }, Presence::kRequired},
      {"goals", points_into(mission.goals, require_goals), Presence::kRequired},
      {"goal_tolerance", number_into(mission.goal_tolerance, require_positive)},
      {"time_limit", number_into(scenario.time_limit, require_time_limit)},
      {"obstacles", [&](const YamlValue& value) { add_obstacles(value, scenario); }},
      {"pose_noise", [&](const YamlValue& value) { faults.pose_noise = pose_noise_of(value); }},
      {"dropout_share", number_into(faults.dropout_share, require_share)},
      {"odometry_slip", number_into(faults.odometry_slip, require_share)},
      {"lidar_outages", [&](const YamlValue& value) { faults.lidar_outages = time_spans_of(value); }},
      {"energy", [&](const YamlValue& value) { scenario.energy = energy_model_of(value); }},
  });
  load_maps(file);
  return file;
}

}  // namespace wayfield

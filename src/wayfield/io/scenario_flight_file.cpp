#include "wayfield/io/scenario_flight_file.hpp"

#include <fmt/core.h>

#include "wayfield/core/wind.hpp"
#include "wayfield/io/aircraft_file.hpp"
#include "wayfield/io/gis/site_file.hpp"
#include "wayfield/io/scenario_fields.hpp"
#include "wayfield/simulation/scenario_rules.hpp"

namespace wayfield {
namespace {

using namespace scenario_rules;

void refuse_ground_key(const YamlValue& value) {
  throw InputError(fmt::format("'{}' is for a ground vehicle, but this one is a fixed wing", value.name()));
}

std::string name_or_path_of(const YamlValue& vehicle) {
  return is_vehicle_file(vehicle) ? file_of(vehicle).string() : vehicle.text();
}

Aircraft fixed_wing_of(const YamlValue& value) {
  Aircraft aircraft = load_aircraft(name_or_path_of(value));
  if (aircraft.hovers) {
    throw InputError(
        "the vehicle is a multirotor, but only a fixed wing can be simulated; 'wayfield survey' plans for "
        "both");
  }
  if (!aircraft.lidar) throw InputError("the vehicle has no lidar, but needs one to be simulated");
  return aircraft;
}

void read_area(const YamlValue& value, std::optional<int> feature, FlightScenarioFile& file) {
  Area& area = file.scenario.mission.area;
  if (!value.is_text()) {
    if (feature) throw InputError("survey.feature picks from a file, but survey.area is a list of corners");
    points_into(area.emplace_back().outline, require_polygon)(value);
    return;
  }
  const std::filesystem::path path = file_of(value);
  Site site = load_site(path, feature);
  if (const Fences& fences = site.plan.fences; !fences.no_fly.empty() || !fences.fence.empty())
    site.notes.push_back(fmt::format("The fences of {} are left out of a simulated flight.", path.string()));
  area = std::move(site.area);
  file.boundary = Boundary{path, feature, site.frame, std::move(site.notes)};
}

void read_survey(const YamlValue& survey, FlightScenarioFile& file) {
  FlightScenario& scenario = file.scenario;
  std::optional<int> feature;
  survey.read_fields({
      {"feature",
       [&](const YamlValue& value) { integer_into(feature.emplace(), require_not_negative)(value); }},
      {"area", [&](const YamlValue& value) { read_area(value, feature, file); }, Presence::kRequired},
      {"altitude", number_into(scenario.altitude, require_positive)},
      {"spacing", number_into(scenario.mission.spacing, require_positive), Presence::kRequired},
      {"swath", number_into(scenario.mission.swath, require_positive), Presence::kRequired},
  });
  scenario.mission.validate();
}

void read_wind(const YamlValue& value, FlightScenario& scenario) {
  double bearing = 0;
  double speed = 0;
  value.read_fields({
      {"from_deg", degrees_into(bearing)},
      {"speed", number_into(speed, require_speed)},
      {"gust", number_into(scenario.gust, require_speed)},
  });
  scenario.wind = wind_from(bearing, speed);
}

/// West of the area and facing it, with room for two full circles beside every obstacle and mover's loop.
Pose2 safe_start(const FlightScenario& scenario) {
  const Aircraft& aircraft = scenario.aircraft;
  const double room = std::max(aircraft.clearance, aircraft.separation) + 4 * aircraft.turn_radius();
  std::vector<Box> crowded;
  const auto keep_from = [&](const Box& box, double gap) {
    crowded.push_back({box.low - Vec2{gap, gap}, box.high + Vec2{gap, gap}});
  };
  for (const Polygon& polygon : scenario.polygons) keep_from(bounds_of(polygon), room);
  for (const LoopingMover& mover : scenario.movers) keep_from(bounds_of(mover.loop), room + mover.radius);
  std::ranges::sort(crowded, std::greater(), [](const Box& box) { return box.high.x; });

  const Box area = bounds_of(scenario.mission.area);
  Vec2 place{area.low.x - room, (area.low.y + area.high.y) / 2};
  for (const Box& box : crowded) {
    if (box.closest_to(place) == place) place.x = box.low.x;
  }
  return {place, 0};
}

}  // namespace

bool is_flight_scenario(const std::filesystem::path& path) {
  bool flies = false;
  bool has_survey = false;
  bool has_goals = false;
  YamlValue::load(path).read_fields(
      {{"vehicle", [&](const YamlValue& value) { flies = is_aircraft(name_or_path_of(value)); }},
       {"survey", [&](const YamlValue&) { has_survey = true; }},
       {"goals", [&](const YamlValue&) { has_goals = true; }}},
      OtherKeys::kIgnore);
  // A survey whose vehicle is wrong or missing is best told that it needs an aircraft.
  return flies || (has_survey && !has_goals);
}

FlightScenarioFile load_flight_scenario(const std::filesystem::path& path) {
  FlightScenarioFile file;
  FlightScenario& scenario = file.scenario;
  FlightFaults& faults = scenario.faults;
  std::optional<Pose2> start;
  YamlValue::load(path).read_fields({
      {"vehicle", [&](const YamlValue& value) { scenario.aircraft = fixed_wing_of(value); },
       Presence::kRequired},
      {"goals", refuse_ground_key, Presence::kMisplaced},
      {"goal_tolerance", refuse_ground_key, Presence::kMisplaced},
      {"controller", refuse_ground_key, Presence::kMisplaced},
      {"map", refuse_ground_key, Presence::kMisplaced},
      {"world", refuse_ground_key, Presence::kMisplaced},
      {"keep_out", refuse_ground_key, Presence::kMisplaced},
      {"allow_unknown", refuse_ground_key, Presence::kMisplaced},
      {"odometry_slip", refuse_ground_key, Presence::kMisplaced},
      {"energy", refuse_ground_key, Presence::kMisplaced},
      {"survey", [&](const YamlValue& value) { read_survey(value, file); }, Presence::kRequired},
      {"start", [&](const YamlValue& value) { start = start_of(value); }},
      {"wind", [&](const YamlValue& value) { read_wind(value, scenario); }},
      {"time_limit", number_into(scenario.time_limit, require_time_limit)},
      {"obstacles", obstacles_into(scenario.polygons, scenario.movers)},
      {"pose_noise",
       [&](const YamlValue& value) { faults.pose_noise = pose_noise_of(value, faults.pose_noise); }},
      {"bank_noise_deg", degrees_into(faults.bank_noise, require_not_negative)},
      {"airspeed_noise", number_into(faults.airspeed_noise, require_speed)},
      {"turn_rate_error", number_into(faults.turn_rate_error, require_not_negative)},
      {"dropout_share", number_into(faults.dropout_share, require_share)},
      {"lidar_outages", [&](const YamlValue& value) { faults.lidar_outages = time_spans_of(value); }},
      {"lidar_delay", delay_into(faults.scan_delivery)},
      {"lost_scan_share", number_into(faults.scan_delivery.lost_share, require_share)},
  });
  scenario.mission.start = start ? *start : safe_start(scenario);
  at_place({path}, [&] { scenario.validate(); });
  return file;
}

}  // namespace wayfield

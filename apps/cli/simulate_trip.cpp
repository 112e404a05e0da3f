#include "cli/simulate_trip.hpp"

#include "cli/flag_text.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/vehicle_file.hpp"
#include "wayfield/io/voxel_map_file.hpp"
#include "wayfield/io/yaml_file.hpp"

namespace wayfield::cli {
namespace {

bool has_key(const std::filesystem::path& path, std::string_view key) {
  return !keys_found_in(path, {key}).empty();
}

/// Enough for a way that is many times the straight one.
double time_limit_for(const Scenario& scenario) {
  constexpr double kLongest = 100'000;  // s
  Polyline way = scenario.mission.goals;
  way.insert(way.begin(), scenario.mission.start.position);
  return std::clamp(std::ceil(20 * length_of(way) / scenario.vehicle.limits.max_speed), scenario.time_limit,
                    kLongest);
}

}  // namespace

bool is_trip_on_map(const SimulateRequest& request) {
  const std::filesystem::path& file = request.scenario;
  const TripRequest& trip = request.trip;
  if (is_voxel_map(file))
    throw FileError({file},
                    "this is a 3D map; 'wayfield plan' plans a multirotor's flight, and simulates its drift");
  if (!trip.first_flag && extension_of(file) != ".map" && !has_key(file, "image")) return false;
  if (trip.first_flag && has_key(file, "vehicle"))
    throw FileError({file},
                    *trip.first_flag + " is for a map, but this is a scenario; change its keys instead");
  std::vector<std::string> missing;
  if (!trip.from || !trip.to) missing.emplace_back("both --from X,Y and --to X,Y");
  if (!trip.vehicle) missing.emplace_back("--vehicle NAME|FILE");
  require_none_missing(missing, "A map, unlike a scenario, says neither who drives nor where");
  return true;
}

ScenarioFile scenario_of_trip(const SimulateRequest& request) {
  const TripRequest& trip = request.trip;
  ScenarioFile file{.scenario = {}, .map = request.scenario};
  Scenario& scenario = file.scenario;
  scenario.vehicle = load_vehicle(*trip.vehicle);
  scenario.world = std::make_shared<OccupancyGrid>(load_map(request.scenario));
  scenario.mission = {.start = {trip.from->position(), trip.from->heading.value_or(0)},
                      .goals = trip.via,
                      .map = scenario.world,
                      .allow_unknown = trip.allow_unknown,
                      .controller = trip.controller};
  scenario.mission.goals.push_back(*trip.to);
  scenario.time_limit = time_limit_for(scenario);
  scenario.validate();
  return file;
}

}  // namespace wayfield::cli

#include "bindings/scenario_bytes.hpp"

#include <cstring>
#include <tuple>

#include "wayfield/core/error.hpp"

namespace wayfield::python {
namespace {

constexpr std::string_view kVersion = WAYFIELD_VERSION "\n";

// Each struct's fields, once for both ways. With structured bindings, a field that is left out does not
// compile.

auto fields_of(ScenarioFile& file) {
  auto& [scenario, map, world, keep_out] = file;
  return std::tie(scenario, map, world, keep_out);
}

auto fields_of(Scenario& scenario) {
  auto& [vehicle, mission, world, polygons, movers, time_limit, faults, energy] = scenario;
  return std::tie(vehicle, mission, world, polygons, movers, time_limit, faults, energy);
}

auto fields_of(GroundVehicle& vehicle) {
  auto& [name, footprint, clearance, limits, lidar] = vehicle;
  return std::tie(name, footprint, clearance, limits, lidar);
}

auto fields_of(Mission& mission) {
  auto& [start, goals, goal_tolerance, map, allow_unknown, controller] = mission;
  return std::tie(start, goals, goal_tolerance, map, allow_unknown, controller);
}

auto fields_of(LoopingMover& mover) {
  auto& [loop, speed, radius] = mover;
  return std::tie(loop, speed, radius);
}

auto fields_of(SensorFaults& faults) {
  auto& [pose_noise, dropout_share, odometry_slip, lidar_outages, scan_delivery] = faults;
  return std::tie(pose_noise, dropout_share, odometry_slip, lidar_outages, scan_delivery);
}

auto fields_of(FlightScenarioFile& file) {
  auto& [scenario, boundary] = file;
  return std::tie(scenario, boundary);
}

auto fields_of(Boundary& boundary) {
  auto& [path, feature, frame, notes] = boundary;
  return std::tie(path, feature, frame, notes);
}

auto fields_of(FlightScenario& scenario) {
  auto& [aircraft, mission, altitude, wind, gust, polygons, movers, time_limit, faults] = scenario;
  return std::tie(aircraft, mission, altitude, wind, gust, polygons, movers, time_limit, faults);
}

auto fields_of(Aircraft& aircraft) {
  auto& [name, hovers, cruise, slowest, fastest, acceleration, bank, roll, climb, sink, clearance, separation,
         lidar, supply] = aircraft;
  return std::tie(name, hovers, cruise, slowest, fastest, acceleration, bank, roll, climb, sink, clearance,
                  separation, lidar, supply);
}

auto fields_of(SurveyMission& mission) {
  auto& [start, area, spacing, swath, endurance] = mission;
  return std::tie(start, area, spacing, swath, endurance);
}

auto fields_of(Region& region) {
  auto& [outline, holes] = region;
  return std::tie(outline, holes);
}

auto fields_of(FlightFaults& faults) {
  auto& [pose_noise, bank_noise, airspeed_noise, turn_rate_error, dropout_share, lidar_outages,
         scan_delivery] = faults;
  return std::tie(pose_noise, bank_noise, airspeed_noise, turn_rate_error, dropout_share, lidar_outages,
                  scan_delivery);
}

/// Writes values, or reads into them.
class Archive {
 public:
  explicit Archive(std::string& written) : written_(&written) {}
  explicit Archive(std::string_view unread) : unread_(unread) {}

  template <typename Value>
  void pass(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      pass_bytes(&value, sizeof value);
    } else if constexpr (requires { value.resize(0); }) {
      value.resize(passed(value.size()));
      for (auto& item : value) pass(item);
    } else if constexpr (requires { value.has_value(); }) {
      if (passed(value.has_value())) pass(value ? *value : value.emplace());
    } else {
      std::apply([&](auto&... field) { (pass(field), ...); }, fields_of(value));
    }
  }

  void pass(std::filesystem::path& path) { path = passed(path.string()); }

  void pass(Footprint& footprint) {
    const Polygon corners = passed(footprint.corners());
    const double radius = passed(footprint.enclosing_radius());
    footprint = corners.empty() ? Footprint::disc(radius) : Footprint::polygon(corners);
  }

  void pass(std::shared_ptr<const OccupancyGrid>& map) {
    if (!passed(map != nullptr)) return;
    // The world is often the map itself, and stays so.
    if (passed(map && map == last_map_)) {
      map = last_map_;
      return;
    }
    const int width = passed(map ? map->width() : 0);
    const int height = passed(map ? map->height() : 0);
    const GridFrame frame = passed(map ? map->frame() : GridFrame());
    OccupancyGrid cells = map ? *map : OccupancyGrid(width, height, frame);
    for (int y = 0; y < height; ++y) pass_bytes(cells.row(y).data(), width);
    if (!map) map = std::make_shared<OccupancyGrid>(std::move(cells));
    last_map_ = map;
  }

  /// `value` when writing, and what was written when reading.
  template <typename Value>
  Value passed(Value value) {
    pass(value);
    return value;
  }

 private:
  void pass_bytes(void* bytes, std::size_t count) {
    if (written_ != nullptr) {
      written_->append(static_cast<const char*>(bytes), count);
      return;
    }
    if (count > unread_.size()) throw InputError("the pickled scenario is cut short");
    std::memcpy(bytes, unread_.data(), count);
    unread_.remove_prefix(count);
  }

  std::string* written_ = nullptr;
  std::string_view unread_;
  std::shared_ptr<const OccupancyGrid> last_map_;
};

template <typename File>
std::string written(const File& file) {
  std::string bytes(kVersion);
  Archive archive(bytes);
  archive.passed(std::is_same_v<File, FlightScenarioFile>);
  archive.passed(file);
  return bytes;
}

}  // namespace

std::string bytes_of(const ScenarioFile& file) { return written(file); }
std::string bytes_of(const FlightScenarioFile& file) { return written(file); }

std::variant<ScenarioFile, FlightScenarioFile> scenario_from(std::string_view bytes) {
  if (!bytes.starts_with(kVersion)) {
    throw InputError("the scenario was pickled by another version of Wayfield; load it from its file");
  }
  Archive archive(bytes.substr(kVersion.size()));
  if (archive.passed(false)) return archive.passed(FlightScenarioFile());
  return archive.passed(ScenarioFile());
}

}  // namespace wayfield::python

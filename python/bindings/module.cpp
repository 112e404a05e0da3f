#include <mutex>

#include "bindings/bindings.hpp"
#include "cli/flag_values.hpp"
#include "cli/survey_values.hpp"
#include "wayfield/io/aircraft_file.hpp"
#include "wayfield/io/keep_out_file.hpp"
#include "wayfield/io/output_folder.hpp"
#include "wayfield/io/policy_file.hpp"
#include "wayfield/io/vehicle_file.hpp"
#include "wayfield/io/voxel_map_file.hpp"
#include "wayfield/navigation/driver.hpp"
#include "wayfield/navigation/pilot/pilot.hpp"

namespace wayfield::python {
namespace {

/// A Driver or a Pilot, which threads take turns at.
template <typename Software>
class Shared {
 public:
  Shared(Software software, const Lidar& lidar) : software_(std::move(software)), lidar_(lidar) {}

  /// Returns a copy of what `work` does. The GIL goes first, so that no thread waits for one lock with the
  /// other.
  template <typename Work>
  auto use(const Work& work) {
    const py::gil_scoped_release release;
    const std::scoped_lock lock(mutex_);
    return std::invoke(work, software_);
  }

  [[nodiscard]] py::tuple lidar() const {
    return py::make_tuple(lidar_.range, lidar_.field_of_view, lidar_.beams, lidar_.rate, lidar_.noise);
  }

 private:
  Software software_;
  Lidar lidar_;
  std::mutex mutex_;
};

using SharedDriver = Shared<Driver>;
using SharedPilot = Shared<Pilot>;
/// The ranges, the first angle, the step and the time.
using ScanParts = std::optional<std::tuple<py::object, double, double, std::optional<double>>>;

std::optional<Scan> scan_of(const ScanParts& parts, double now) {
  if (!parts) return std::nullopt;
  const auto& [values, first_angle, angle_step, time] = *parts;
  const auto ranges = numbers_of<float>("ranges", values, 1, "one for each beam");
  return checked_scan(time.value_or(now), first_angle, angle_step, std::span(ranges.data(), ranges.size()));
}

std::unique_ptr<SharedDriver> make_driver(const std::string& vehicle_name, py::handle start, py::handle goals,
                                          const std::optional<Input>& map, const std::vector<Input>& keep_out,
                                          std::optional<double> goal_tolerance, bool allow_unknown,
                                          const std::string& controller) {
  Mission mission{.start = pose_of("start", start),
                  .goals = points_of("goals", goals),
                  .map = map ? map->as<OccupancyGrid>() : nullptr,
                  .allow_unknown = allow_unknown,
                  .controller = cli::parse_controller("controller", controller)};
  mission.goal_tolerance = goal_tolerance.value_or(mission.goal_tolerance);
  const py::gil_scoped_release release;
  if (!keep_out.empty()) {
    if (!map) throw InputError("keep_out needs a map; give one of unknown cells, with allow_unknown");
    OccupancyGrid zoned = *mission.map;
    for (const Input& mask : keep_out) add_zones(zoned, *mask.as<OccupancyGrid>(), allow_unknown);
    mission.map = std::make_shared<OccupancyGrid>(std::move(zoned));
  }
  const GroundVehicle vehicle = load_vehicle(vehicle_name);
  return std::make_unique<SharedDriver>(Driver(vehicle, mission), vehicle.lidar.value_or(Lidar()));
}

py::tuple step_driver(SharedDriver& driver, double time, py::handle pose, py::handle twist,
                      const ScanParts& parts, py::handle fix, double position_noise, double heading_noise) {
  const Few speeds = few_of("twist", twist, 2, 2, "(speed, turn_rate)");
  const std::optional<Scan> scan = scan_of(parts, time);
  Senses senses{.time = time,
                .odometry = {pose_of("odometry", pose), {speeds.at[0], speeds.at[1]}},
                .scan = scan ? &*scan : nullptr};
  if (!fix.is_none()) {
    require_not_negative("position_noise", position_noise);
    require_not_negative("heading_noise", heading_noise);
    senses.fix = {pose_of("fix", fix), position_noise, heading_noise};
    if (!is_finite(senses.fix->pose)) throw InputError("fix must be finite; give None when there is none");
  }
  const Decision decision = driver.use([&](Driver& own) { return own.step(senses); });
  return py::make_tuple(decision.command.speed, decision.command.turn_rate, to_string(decision.state),
                        decision.reason);
}

void bind_driver(py::module_& module) {
  py::class_<SharedDriver>(module, "Driver")
      .def(py::init(&make_driver))
      .def("step", step_driver)
      .def("lidar", &SharedDriver::lidar)
      .def("pose", [](SharedDriver& driver) { return tuple_of(driver.use(&Driver::pose)); })
      .def("goals_reached", [](SharedDriver& driver) { return driver.use(&Driver::goals_reached); })
      .def("route", [](SharedDriver& driver) { return array_of(driver.use(&Driver::route)); })
      .def("built_map", [](SharedDriver& driver) {
        std::optional<OccupancyGrid> map = driver.use(&Driver::built_map);
        return map ? std::optional(Input::of(std::move(*map))) : std::nullopt;
      });
}

std::unique_ptr<SharedPilot> make_pilot(const std::string& vehicle_name, py::handle start, py::handle outline,
                                        const py::iterable& holes, double spacing, double swath,
                                        double endurance, const std::optional<std::string>& policy,
                                        bool no_policy, const std::optional<std::string>& pattern,
                                        const std::optional<std::string>& turns, bool threaded,
                                        const std::string& seed) {
  Region region{points_of("area", outline)};
  for (const py::handle hole : holes) region.holes.push_back(points_of("each of holes", hole));
  const SurveyMission mission{pose_of("start", start), {region}, spacing, swath, endurance};
  const py::gil_scoped_release release;
  PilotOptions options{.threaded = threaded, .seed = cli::parse_seed("seed", seed)};
  if (policy) options.policy = load_policy(*policy);
  if (no_policy) options.policy.reset();
  if (pattern) options.pattern = cli::parse_pattern("pattern", *pattern);
  if (turns) options.turns = cli::parse_turns("turns", *turns);
  const Aircraft aircraft = load_aircraft(vehicle_name);
  return std::make_unique<SharedPilot>(Pilot(aircraft, mission, options), aircraft.lidar.value_or(Lidar()));
}

py::tuple step_pilot(SharedPilot& pilot, double time, py::handle pose, double bank, double airspeed,
                     const ScanParts& parts) {
  const std::optional<Scan> scan = scan_of(parts, time);
  const AirSenses senses{
      time, {.pose = pose_of("pose", pose), .bank = bank, .airspeed = airspeed}, scan ? &*scan : nullptr};
  const AirDecision decision = pilot.use([&](Pilot& own) { return own.step(senses); });
  const AirCommand& command = decision.command;
  return py::make_tuple(command.bank, command.airspeed, command.camera, to_string(decision.state),
                        decision.converged);
}

void bind_pilot(py::module_& module) {
  py::class_<SharedPilot>(module, "Pilot")
      .def(py::init(&make_pilot))
      .def("step", step_pilot)
      .def("lidar", &SharedPilot::lidar)
      .def("pose", [](SharedPilot& pilot) { return tuple_of(pilot.use(&Pilot::pose)); })
      .def("lines",
           [](SharedPilot& pilot) {
             return array_of(pilot.use(&Pilot::lines), [](const Segment& line) {
               const auto [from, to] = line;
               return std::array{from.x, from.y, to.x, to.y};
             });
           })
      .def("save_policy", [](SharedPilot& pilot, const std::string& path) {
        const std::optional<Policy> policy = pilot.use(&Pilot::policy);
        if (!policy) throw InputError("with no_policy, nothing is learned");
        without_gil([&] { save_file(path, policy_json(*policy)); });
      });
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 asks for this signature.
void translate_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    set_python_error(error);
  }
}

}  // namespace

void set_python_error(const InputError& error) {
  py::set_error(py::module_::import("wayfield._errors").attr("InputError"), text_of(error.what()));
}

}  // namespace wayfield::python

PYBIND11_MODULE(_core, module) {
  using namespace wayfield::python;
  module.attr("__version__") = WAYFIELD_VERSION;
  py::register_local_exception_translator(translate_error);
  module.def("built_in_vehicles", wayfield::built_in_vehicle_names);
  module.def(
      "is_voxel_map", [](const std::string& path) { return wayfield::is_voxel_map(path); },
      py::call_guard<py::gil_scoped_release>());
  bind_inputs(module);
  bind_planners(module);
  bind_jobs(module);
  bind_driver(module);
  bind_pilot(module);
}

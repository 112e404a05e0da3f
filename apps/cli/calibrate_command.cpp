#include "cli/calibrate_command.hpp"

#include <fmt/format.h>

#include "cli/calibrate_summary.hpp"
#include "cli/console.hpp"
#include "cli/flag_text.hpp"
#include "cli/run_output.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/io/input_file.hpp"
#include "wayfield/io/multirotor_file.hpp"

namespace wayfield::cli {
namespace {

/// What the report refers to.
struct Calibration {
  Multirotor vehicle;
  SampledFlights sampled{};
  PowerFit fit{};
};

void require_enough(const CalibrateRequest& request, bool has_airframe) {
  std::vector<std::string_view> missing;
  if (!has_airframe && !request.mass) missing.emplace_back("--mass KG");
  if (!has_airframe && !request.rotor_diameter) missing.emplace_back("--rotor-diameter M");
  if (!request.vehicle && !request.radius) missing.emplace_back("--radius M");
  if (missing.empty()) return;
  throw InputError(fmt::format("give {}, or a --vehicle that has {}: a file, or one of {}",
                               fmt::join(missing, " and "), missing.size() == 1 ? "it" : "them",
                               fmt::join(built_in_multirotor_names(), ", ")));
}

/// No log shows drift or clearance, so these come from the built-in vehicle for indoors or for outdoors.
Multirotor vehicle_of_mass(double mass) {
  constexpr double kHeaviestIndoors = 0.1;  // kg
  const Multirotor like = built_in_multirotor(mass <= kHeaviestIndoors ? "crazyflie" : "m100");
  return {.name = "calibrated", .clearance = like.clearance, .drift = like.drift};
}

/// Its airframe is where the fit starts.
Multirotor vehicle_for(const CalibrateRequest& request) {
  Multirotor vehicle =
      request.vehicle ? load_multirotor(*request.vehicle) : vehicle_of_mass(request.mass.value_or(0));
  require_enough(request, vehicle.airframe.has_value());
  const Airframe base = vehicle.airframe.value_or(Airframe());
  Airframe& airframe = vehicle.airframe.emplace(base);
  airframe.mass = request.mass.value_or(base.mass);
  if (request.rotor_diameter || request.rotors) {
    airframe = usual_airframe(airframe.mass, request.rotor_diameter.value_or(base.rotor_diameter),
                              request.rotors.value_or(base.rotors));
    airframe.payload = base.payload;
  }
  vehicle.radius = request.radius.value_or(vehicle.radius);
  if (request.battery_wh) vehicle.battery = *request.battery_wh * kJoulesPerWattHour;
  vehicle.validate();
  return vehicle;
}

/// More digits would claim more than a log can show.
void round_fitted(Airframe& airframe) {
  for (double* value :
       {&airframe.efficiency, &airframe.blade_loss, &airframe.drag_area, &airframe.electronics_power}) {
    *value = *to_number(fmt::format("{:.4g}", *value));
  }
}

void add_doubts(const CalibrateRequest& request, const Multirotor& vehicle, double fastest,
                CalibrationReport& report) {
  std::vector<std::string>& warnings = report.warnings;
  if (!report.fit.prediction_error)
    warnings.emplace_back("with one flight, the fit cannot be checked on another");
  if (report.fit.prediction_error > 0.1) {
    warnings.emplace_back("the flights disagree with each other; check their payloads, and prefer calm days");
  }
  if (const double cruise = best_speed(vehicle); cruise > 1.5 * fastest) {
    warnings.push_back(
        fmt::format("the logs hardly pass {} m/s, so the power in cruise at {:.1f} m/s is not measured",
                    fastest, cruise));
  }
  if (!request.vehicle) {
    warnings.push_back(
        fmt::format("the limits are those flown, and a drift of {} m and a clearance of {} m are assumed; "
                    "check them in {}",
                    vehicle.drift.spread, vehicle.clearance, kVehicleFile));
  }
  if (!vehicle.battery) warnings.emplace_back("without --battery WH, no plan is checked against the battery");
}

}  // namespace

ExitCode run_calibrate(const CalibrateRequest& request, const CommonOptions& common) {
  const auto calibration = std::make_shared<Calibration>(Calibration{vehicle_for(request)});
  auto& [vehicle, sampled, fit] = *calibration;
  const Airframe prior = *vehicle.airframe;
  const std::vector<std::filesystem::path> paths(request.logs.begin(), request.logs.end());
  std::vector<std::filesystem::path> inputs = paths;
  if (request.vehicle && names_a_file(*request.vehicle, built_in_multirotor_names()))
    inputs.emplace_back(*request.vehicle);
  RunOutput output(common, {{kVehicleFile}, inputs});

  show_stage("Reading");
  const FlightLogs logs = load_flight_logs(paths, {prior.mass, request.columns, request.z_up});
  show_stage("Fitting");
  sampled = sample_flights(logs.flights, prior.payload);
  fit = fit_power(prior, sampled.flights);
  round_fitted(fit.airframe);
  vehicle.airframe = fit.airframe;
  const FlightLimits flown = limits_flown(sampled.flights);
  if (!request.vehicle) vehicle.limits = flown;

  const Settings settings = calibrate_settings(paths, vehicle, common);
  const std::string title =
      paths.size() == 1 ? request.logs[0] : fmt::format("{} and {} more", request.logs[0], paths.size() - 1);
  CalibrationReport report{
      title, vehicle, sampled.flights, fit, logs.warnings, column_facts(logs.columns), settings.facts()};
  report.warnings.insert(report.warnings.end(), sampled.warnings.begin(), sampled.warnings.end());
  add_doubts(request, vehicle, flown.max_speed, report);
  print_warnings(report.warnings);

  const auto write_files = [calibration, report](RunOutput& files) {
    files.write(kVehicleFile, multirotor_yaml(calibration->vehicle));
    files.write_report([&] { return calibration_report_html(report); });
  };
  return output.finish({.summary = calibrate_summary(report, paths, logs.columns),
                        .settings = settings.json(),
                        .warnings = report.warnings,
                        .text = facts_text(calibration_facts(vehicle, fit)),
                        .write_files = write_files,
                        .can_be_kept = true});
}

}  // namespace wayfield::cli

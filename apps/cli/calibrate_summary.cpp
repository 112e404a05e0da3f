#include "cli/calibrate_summary.hpp"

#include <set>

namespace wayfield::cli {
namespace {

Json columns_json(const LogColumns& columns) {
  Json all = Json::object();
  for (const std::optional<LogColumn>& column : columns.columns) {
    if (!column) continue;
    Json one = Json::object().add("heading", column->heading);
    if (!column->unit.empty()) one.add("unit", column->unit);
    if (column->up != 0) one.add("points", column->up > 0 ? "up" : "down");
    all.add(name_of(column->quantity), one);
  }
  return all;
}

Json flight_json(const SampledFlight& flight, const FlightEnergy& energy) {
  Json json = Json::object().add("name", flight.name).add("payload_kg", flight.samples.front().payload);
  json.add("air_time_s", FlightSample::kDuration * static_cast<double>(flight.samples.size()));
  json.add("ground_time_s", flight.ground_time)
      .add("measured_j", energy.measured)
      .add("fitted_j", energy.fitted);
  const double predicted = energy.predicted.value_or(NAN);
  return json.add("predicted_j", predicted).add("error_percent", 100 * (predicted / energy.measured - 1));
}

}  // namespace

Settings calibrate_settings(const std::vector<std::filesystem::path>& paths, const Multirotor& vehicle,
                            const CommonOptions& common) {
  Settings settings;
  settings.add("logs", paths_json(paths));
  settings.add_text("vehicle", vehicle.name);
  settings.add("mass_kg", vehicle.airframe->mass);
  settings.add("rotors", vehicle.airframe->rotors);
  settings.add("rotor_diameter_m", vehicle.airframe->rotor_diameter);
  settings.add("radius_m", vehicle.radius);
  settings.add("battery_wh", as_typed(vehicle.battery.value_or(NAN) / kJoulesPerWattHour));
  add_common(settings, common);
  return settings;
}

std::vector<Fact> column_facts(const std::vector<LogColumns>& files) {
  std::set<std::pair<Quantity, std::string>> taken;
  for (const LogColumns& file : files) {
    for (const std::optional<LogColumn>& column : file.columns) {
      if (!column) continue;
      taken.emplace(column->quantity, column->heading + (column->unit.empty() ? "" : ", " + column->unit) +
                                          (column->up < 0 ? ", down" : ""));
    }
  }
  std::vector<Fact> facts;
  facts.reserve(taken.size());
  for (const auto& [quantity, text] : taken) facts.push_back({std::string(name_of(quantity)), text});
  return facts;
}

Json calibrate_summary(const CalibrationReport& report, const std::vector<std::filesystem::path>& paths,
                       const std::vector<LogColumns>& columns) {
  const Airframe& airframe = report.fit.airframe;
  Json summary = Json::object().add("status", "ok");
  summary.add("energy_error_percent", 100 * report.fit.prediction_error.value_or(NAN));
  summary.add("power_error_w", report.fit.power_error);
  summary.add("hover_power_w", power(airframe, {})).add("cruise_speed", best_speed(report.vehicle));
  summary.add("efficiency", airframe.efficiency).add("blade_loss", airframe.blade_loss);
  summary.add("drag_area_m2", airframe.drag_area).add("electronics_power_w", airframe.electronics_power);
  std::vector<Json> flights(report.flights.size());
  std::ranges::transform(report.flights, report.fit.energies, flights.begin(), flight_json);
  std::vector<Json> logs(paths.size());
  std::ranges::transform(
      paths, columns, logs.begin(), [](const std::filesystem::path& path, const LogColumns& taken) {
        return Json::object().add("file", path.string()).add("columns", columns_json(taken));
      });
  return summary.add("flights", Json::list(flights)).add("logs", Json::list(logs));
}

}  // namespace wayfield::cli

#include "wayfield/report/calibration_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "wayfield/report/digits.hpp"
#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/page.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

constexpr std::size_t kMostPlots = 48;
constexpr std::size_t kMostPoints = 1000;

json flight_data(const SampledFlight& flight, const Airframe& airframe) {
  json data{{"name", flight.name}};
  // Time in the air, so that gaps and waits on the ground take no room.
  for (const std::size_t i : even_indices(flight.samples.size(), kMostPoints)) {
    data["times"].push_back(static_cast<double>(i) * FlightSample::kDuration);
    data["measured"].push_back(rounded(flight.samples[i].power, 100));
    data["modelled"].push_back(rounded(modelled_power(airframe, flight.samples[i]), 100));
  }
  return data;
}

/// The model in level flight, and in bands of speed the measured power as a share of the modelled one.
json speed_data(const CalibrationReport& report) {
  constexpr int kBands = 12;
  constexpr int kPointsInBand = 8;
  constexpr double kLeastTime = 3;  // s in a band
  const Airframe& airframe = report.fit.airframe;
  const double band_width = report.vehicle.limits.max_speed / kBands;
  std::array<FlightEnergy, kBands> sums{};
  std::array<double, kBands> times{};
  for (const SampledFlight& flight : report.flights) {
    for (const FlightSample& sample : flight.samples) {
      const auto band = static_cast<std::size_t>(norm(sample.velocity.xy()) / band_width);
      if (band >= kBands) continue;
      sums[band].measured += sample.power;
      sums[band].fitted += modelled_power(airframe, sample);
      times[band] += FlightSample::kDuration;
    }
  }
  json data;
  for (int band = 0; band < kBands; ++band) {
    const double share = times[band] < kLeastTime ? 0 : sums[band].measured / sums[band].fitted;
    for (int point = 0; point <= kPointsInBand; ++point) {
      const double speed = band_width * (band + static_cast<double>(point) / kPointsInBand);
      const double watts = power(airframe, {speed, 0, 0});
      data["speeds"].push_back(rounded(speed));
      data["modelled"].push_back(rounded(watts));
      data["measured"].push_back(rounded(share * watts));
    }
  }
  return data;
}

std::vector<Fact> error_facts(const CalibrationReport& report) {
  std::vector<Fact> facts;
  for (std::size_t i = 0; i < report.flights.size(); ++i) {
    const FlightEnergy& energy = report.fit.energies[i];
    if (!energy.predicted) continue;
    facts.push_back({report.flights[i].name,
                     fmt::format("{:+.1f}% of {} Wh", 100 * (*energy.predicted / energy.measured - 1),
                                 significant(energy.measured / kJoulesPerWattHour))});
  }
  return facts;
}

}  // namespace

std::vector<Fact> calibration_facts(const Multirotor& vehicle, const PowerFit& fit) {
  const Airframe& airframe = fit.airframe;
  const double speed = best_speed(vehicle);
  std::vector<Fact> facts{{"Flights", std::to_string(fit.energies.size())}};
  if (fit.prediction_error) {
    facts.push_back({"Energy error on unseen flights", fmt::format("{:.1f}%", 100 * *fit.prediction_error)});
  }
  facts.insert(facts.end(), {{"Power error", significant(fit.power_error) + " W rms"},
                             {"Hover", significant(power(airframe, {}), 4) + " W"},
                             {"Cruise", fmt::format("{:.1f} m/s, {} J/m", speed,
                                                    significant(power(airframe, {speed, 0, 0}) / speed))},
                             {"Efficiency", fmt::format("{:.2f}", airframe.efficiency)},
                             {"Blade loss", fmt::format("{:.2f}", airframe.blade_loss)},
                             {"Drag area", significant(airframe.drag_area) + " m²"},
                             {"Electronics", significant(airframe.electronics_power) + " W"}});
  return facts;
}

std::string calibration_report_html(const CalibrationReport& report) {
  json flights = json::array();
  for (const std::size_t i : even_indices(report.flights.size(), kMostPlots)) {
    flights.push_back(flight_data(report.flights[i], report.fit.airframe));
  }
  return page_html({.body = "calibration.html",
                    .styles = {"plot.css", "calibration.css"},
                    .scripts = {"surface.js", "plot.js", "calibration.js"}},
                   {{"title", report.title},
                    {"warnings", report.warnings},
                    {"results", calibration_facts(report.vehicle, report.fit)},
                    {"errors", error_facts(report)},
                    {"columns", report.columns},
                    {"settings", report.settings},
                    {"level", speed_data(report)},
                    {"flightCount", report.flights.size()},
                    {"flights", flights}});
}

}  // namespace wayfield

#include "wayfield/report/plan3d_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "wayfield/io/plan3d_json.hpp"
#include "wayfield/io/trajectory_csv.hpp"
#include "wayfield/planning/refusal_words.hpp"
#include "wayfield/report/digits.hpp"
#include "wayfield/report/even_sample.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/shown_routes.hpp"
#include "wayfield/report/voxel_data.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

// With the map's boxes, these keep a page to a few megabytes.
constexpr double kMaxSamplesInFlight = 600;
constexpr double kMaxSamplesInPage = 10'000;
constexpr std::size_t kMaxTrajectoryPoints = 10'000;

json columns_of(const Trajectory& samples, const Planner3d& planner) {
  json columns;
  for (const auto& [position, velocity, time, distance, energy] : samples) {
    columns["position"].push_back({rounded(position.x), rounded(position.y), rounded(position.z)});
    columns["distance"].push_back(rounded(distance));
    columns["time"].push_back(rounded(time));
    columns["speed"].push_back(rounded(norm(velocity), 1e3));
    columns["clearance"].push_back(rounded(planner.solids().clearance(position) - planner.vehicle().radius));
    if (planner.vehicle().airframe) columns["energy"].push_back(rounded(energy, 1e2));
  }
  if (!planner.vehicle().airframe) return columns;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const TrajectoryPoint& before = samples[i == 0 ? 0 : i - 1];
    const TrajectoryPoint& after = samples[std::min(i + 1, samples.size() - 1)];
    columns["power"].push_back(after.time > before.time
                                   ? rounded((after.energy - before.energy) / (after.time - before.time), 1e2)
                                   : 0);
  }
  return columns;
}

json convergence_data(const std::vector<ColonyIteration>& history, double sample_count) {
  json columns;
  for (const std::size_t i : even_indices(history.size(), static_cast<std::size_t>(sample_count))) {
    columns["iteration"].push_back(i + 1);
    columns["best"].push_back(rounded(history[i].best));
    columns["mean"].push_back(rounded(history[i].mean));
  }
  return columns;
}

std::vector<Fact> facts_of(const Plan3d& plan, const Planner3d& planner) {
  std::vector<Fact> facts;
  if (plan.ok()) {
    facts = {{"Length", fmt::format("{:.2f} m", plan.length())},
             {"Climb", fmt::format("{:.2f} m", climb_of(plan.trajectory))},
             {"Travel time", fmt::format("{:.1f} s", plan.travel_time())},
             {"Least clearance", fmt::format("{:.3f} m", planner.min_clearance(plan.trajectory))}};
  }
  if (plan.energy) facts.push_back({"Energy", fmt::format("{:.1f} J", *plan.energy)});
  if (plan.battery_left) facts.push_back({"Battery left", fmt::format("{:.1f}%", 100 * *plan.battery_left)});
  if (plan.ok() && planner.vehicle().drift.spread > 0) {
    facts.push_back({"Margin for drift", fmt::format("{:.3f} m", plan.margin)});
    facts.push_back({"Risk asked", percent_text(planner.options().risk)});
    facts.push_back({"Risk, at most", risk_bound_text(plan.risk_bound)});
  }
  return facts;
}

json flight_data(const Plan3dReport& report, std::size_t index, double sample_count) {
  const auto& [waypoints, plan] = report.routes[index];
  json flight{{"number", index + 1},    {"ok", plan.ok()},       {"reason", plan.reason},
              {"waypoints", waypoints}, {"margin", plan.margin}, {"facts", facts_of(plan, report.planner)}};
  if (plan.tightest) {
    flight["tightest"] = {{"position", plan.tightest->position},
                          {"clearance", rounded_down(plan.tightest->clearance)}};
  }
  if (!plan.convergence.empty()) flight["convergence"] = convergence_data(plan.convergence, sample_count);
  if (!plan.trajectory.empty()) {
    flight["samples"] =
        columns_of(with_states_between(plan.trajectory, plan.travel_time() / sample_count), report.planner);
  }
  return flight;
}

/// Where the map matters most.
Polyline3 places_of(const Plan3dReport& report, const std::vector<std::size_t>& shown) {
  constexpr double kStations = 200;
  Polyline3 places;
  for (const std::size_t index : shown) {
    const auto& [waypoints, plan] = report.routes[index];
    places.insert(places.end(), waypoints.begin(), waypoints.end());
    if (plan.tightest) places.push_back(plan.tightest->position);
    const Polyline3 line = positions_of(with_states_between(plan.trajectory, plan.travel_time() / kStations));
    places.insert(places.end(), line.begin(), line.end());
  }
  return places;
}

const char* cost_unit(const Planner3d& planner) {
  if (planner.options().weights) return "";
  return planner.vehicle().airframe ? "J" : "m";
}

}  // namespace

std::string percent_text(double share) { return significant(100 * share) + '%'; }

std::string risk_bound_text(double share) {
  constexpr double kLeastShown = 1e-9;
  return percent_text(std::max(share, kLeastShown));
}

std::string plan3d_report_html(const Plan3dReport& report) {
  const std::vector<std::size_t> shown = routes_to_show(report.routes, kMaxTrajectoryPoints);
  json flights = json::array();
  for (const std::size_t index : shown) {
    flights.push_back(
        flight_data(report, index, std::min(kMaxSamplesInFlight, kMaxSamplesInPage / shown.size())));
  }
  const Planner3d& planner = report.planner;
  return page_html({.body = "plan.html",
                    .cards = "plan3d.html",
                    .styles = {"map_view.css", "plot.css", "plan3d.css"},
                    .scripts = {"surface.js", "gestures.js", "map_painter.js", "map_view.js", "plot.js",
                                "route_plots.js", "query_list.js", "orbit.js", "box_raster.js",
                                "voxel_layer.js", "space_view.js", "trajectory_layer.js", "plan3d.js"}},
                   {{"title", report.title},
                    {"facts", report.facts},
                    {"settings", report.settings},
                    {"warnings", report.warnings},
                    {"map", voxel_data(report.map, places_of(report, shown))},
                    {"radius", planner.vehicle().radius},
                    {"requiredClearance", planner.vehicle().clearance},
                    {"drifts", planner.vehicle().drift.spread > 0},
                    {"knowsEnergy", planner.vehicle().airframe.has_value()},
                    {"costUnit", cost_unit(planner)},
                    {"queryCount", report.routes.size()},
                    {"solvedCount", std::ranges::count_if(report.routes, &Plan3d::ok, &PlannedFlight::plan)},
                    {"routes", std::move(flights)}});
}

}  // namespace wayfield

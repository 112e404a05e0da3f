#include "wayfield/report/flight_report.hpp"

#include "wayfield/report/campaign_data.hpp"
#include "wayfield/report/flight_facts.hpp"
#include "wayfield/report/flight_replay_data.hpp"
#include "wayfield/report/ground_data.hpp"
#include "wayfield/report/lines_data.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

/// Obstacles are left out, as they may be far from the job.
Box bounds_of_flight(const FlightScenario& scenario, const Flight& flight) {
  const Box area = bounds_of(scenario.mission.area);
  Polyline places{area.low, area.high};
  for (const FlightTracePoint& point : flight.trace) places.push_back(point.state.pose.position);
  return bounds_of(places);
}

json site_data(const FlightScenario& scenario, const Flight& flight) {
  return {{"area", area_data(scenario.mission.area)},
          {"zones", json::array()},
          {"fence", json::array()},
          {"missed", area_data(flight.missed)},
          {"wind", wind_data(scenario.wind)}};
}

json scene_data(const FlightScenario& scenario) {
  json movers = json::array();
  for (const LoopingMover& mover : scenario.movers)
    movers.push_back({{"loop", mover.loop}, {"speed", mover.speed}, {"radius", mover.radius}});
  return {{"buildings", lines_data(scenario.polygons, kFlightStepsInMetre)},
          {"movers", std::move(movers)},
          {"swath", scenario.mission.swath},
          {"clearance", scenario.aircraft.clearance},
          {"separation", scenario.aircraft.separation},
          {"turnRadius", rounded(scenario.aircraft.turn_radius())}};
}

}  // namespace

std::string flight_report_html(const FlightReport& report) {
  const FlightScenario& scenario = report.scenario;
  const Flight& flight = report.flight;
  return page_html({.body = "replay.html",
                    .cards = "flight.html",
                    .styles = {"map_view.css", "plot.css", "player.css", "drive.css", "flight.css"},
                    .scripts = {"surface.js", "gestures.js", "ground_layer.js", "map_painter.js",
                                "map_view.js", "plot.js", "states.js", "player.js", "campaign.js",
                                "site_layer.js", "flight_replay.js", "flight_layer.js", "flight.js"}},
                   {{"title", report.title},
                    {"warnings", report.warnings},
                    {"settings", report.settings},
                    {"succeeded", flight.succeeded()},
                    {"outcome", headline_of(flight.outcome)},
                    {"reason", flight.reason},
                    {"scores", score_facts(flight)},
                    {"campaign", campaign_data(report.campaign, &FlightScores::static_clearance,
                                               &FlightScores::mover_clearance, &FlightScores::duration)},
                    // In metres, as a scenario gives its places.
                    {"ground", ground_data(bounds_of_flight(scenario, flight), {})},
                    {"site", site_data(scenario, flight)},
                    {"scene", scene_data(scenario)},
                    {"replay", replay_data(flight)}});
}

}  // namespace wayfield

#include "wayfield/report/plan_report.hpp"

#include <nlohmann/json.hpp>

#include "wayfield/report/flow_data.hpp"
#include "wayfield/report/map_data.hpp"
#include "wayfield/report/page.hpp"
#include "wayfield/report/route_samples.hpp"
#include "wayfield/report/shown_routes.hpp"

namespace wayfield {
namespace {

using nlohmann::json;

// Samples between path points: about one for each pixel of a plot, and fewer in a batch.
constexpr double kMaxSamplesInRoute = 2'000;
constexpr double kMaxSamplesInPage = 30'000;

json columns_of(const Path& samples, const Planner& planner) {
  const auto column = [&](const std::function<double(const PathPoint&)>& value_at) {
    json values = json::array();
    for (const PathPoint& sample : samples) values.push_back(rounded(value_at(sample)));
    return values;
  };
  return {{"x", column([](const PathPoint& at) { return at.position.x; })},
          {"y", column([](const PathPoint& at) { return at.position.y; })},
          {"heading", column(&PathPoint::heading)},
          {"distance", column(&PathPoint::distance)},
          {"curvature", column(&PathPoint::curvature)},
          {"speed", column(&PathPoint::speed)},
          {"time", column(&PathPoint::time)},
          {"clearance", column([&](const PathPoint& at) {
             return planner.clearance_at({at.position, at.heading});
           })}};
}

json path_data(const PlanReport& report, const Path& path, double sample_count) {
  json pivots = json::array();
  for (const Pivot& pivot : pivots_of(path)) {
    pivots.push_back({{"position", pivot.position}, {"heading", pivot.heading}, {"turn", pivot.turn}});
  }
  const double spacing = std::max(report.map.frame().resolution() / 8, path.back().distance / sample_count);
  return {{"pivots", std::move(pivots)},
          {"samples", columns_of(with_samples_between(path, spacing), report.planner)},
          {"leastClearance", report.planner.min_clearance(path)}};
}

json route_data(const PlanReport& report, std::size_t index, double sample_count) {
  const auto& [waypoints, plan] = report.routes[index];
  json route{{"number", index + 1},        {"ok", plan.ok()},         {"reason", plan.reason},
             {"waypoints", json::array()}, {"pivots", json::array()}, {"alternatives", json::array()}};
  for (const Waypoint& waypoint : waypoints) {
    route["waypoints"].push_back({{"position", waypoint.position()},
                                  {"heading", waypoint.heading ? json(*waypoint.heading) : json()}});
  }
  if (plan.tightest) {
    route["tightest"] = {{"position", plan.tightest->position}, {"width", plan.tightest->width}};
  }
  if (plan.path.empty()) return route;

  route.update(path_data(report, plan.path, sample_count));
  for (const Path& other : plan.alternatives) {
    route["alternatives"].push_back(path_data(report, other, sample_count));
  }
  if (!plan.flow_pictures.empty()) route["flows"] = flow_data(plan.flow_pictures, report.map.frame());
  return route;
}

}  // namespace

std::string plan_report_html(const PlanReport& report) {
  const std::vector<std::size_t> shown = routes_to_show(report.routes);
  json routes = json::array();
  for (const std::size_t index : shown) {
    routes.push_back(
        route_data(report, index, std::min(kMaxSamplesInRoute, kMaxSamplesInPage / shown.size())));
  }
  const GroundVehicle& vehicle = report.planner.vehicle();
  const auto solved = std::ranges::count_if(report.routes, &Plan::ok, &PlannedRoute::plan);
  return page_html(
      {.body = "plan.html",
       .cards = "plan2d.html",
       .styles = {"map_view.css", "plot.css"},
       .scripts = {"surface.js", "gestures.js", "grid_layer.js", "map_painter.js", "map_view.js", "plot.js",
                   "route_plots.js", "query_list.js", "route_layer.js", "flow_layer.js", "plan.js"}},
      {{"title", report.title},
       {"facts", report.facts},
       {"settings", report.settings},
       {"map", map_data(report.map, places_of(report.routes, shown))},
       {"footprint", footprint_data(vehicle.footprint)},
       {"requiredClearance", vehicle.clearance},
       {"preferredClearance", report.planner.options().preferred_clearance.value_or(0)},
       {"queryCount", report.routes.size()},
       {"solvedCount", solved},
       {"routes", std::move(routes)}});
}

}  // namespace wayfield

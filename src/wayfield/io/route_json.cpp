#include "wayfield/io/route_json.hpp"

namespace wayfield {
namespace {

double max_curvature(const Path& path) {
  double most = 0;
  for (const PathPoint& point : path) most = std::max(most, std::abs(point.curvature));
  return most;
}

void add_figures(Json& json, const Path& path) {
  const PathPoint end = path.empty() ? PathPoint() : path.back();
  json.add("length_m", end.distance)
      .add("travel_time_s", end.time)
      .add("max_curvature_per_m", max_curvature(path));
}

Json bottleneck_json(const Bottleneck& place) {
  return Json::object()
      .add("x", place.position.x)
      .add("y", place.position.y)
      .add("width_m", place.width)
      .add("clearance_m", place.clearance);
}

}  // namespace

Json plan_json(const Plan& plan) {
  Json json = Json::object();
  json.add("status", to_string(plan.status));
  if (plan.ok()) {
    add_figures(json, plan.path);
  } else {
    json.add("reason", plan.reason);
  }
  if (plan.tightest) json.add("tightest", bottleneck_json(*plan.tightest));
  json.add("expanded_nodes", plan.expanded_nodes);
  return json;
}

Json path_json(const Path& path) {
  std::vector<double> numbers;
  numbers.reserve(3 * path.size());
  for (const PathPoint& point : path) {
    numbers.insert(numbers.end(), {point.position.x, point.position.y, point.heading});
  }
  return Json::rows(numbers, 3);
}

Json alternatives_json(const Plan& plan, const std::function<double(const Path&)>& min_clearance_of) {
  std::vector<Json> routes;
  for (const Path& path : plan.alternatives) {
    Json route = Json::object();
    route.add("rank", routes.size() + 2);
    add_figures(route, path);
    if (min_clearance_of) route.add("min_clearance_m", min_clearance_of(path));
    routes.push_back(route.add("path", path_json(path)));
  }
  return Json::list(routes);
}

}  // namespace wayfield

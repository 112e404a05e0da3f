#include "wayfield/io/route_json.hpp"

namespace wayfield {
namespace {

double max_curvature(const Path& path) {
  double most = 0;
  for (const PathPoint& point : path) most = std::max(most, std::abs(point.curvature));
  return most;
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
    json.add("length_m", plan.length())
        .add("travel_time_s", plan.travel_time())
        .add("max_curvature_per_m", max_curvature(plan.path));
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

}  // namespace wayfield

#include "wayfield/report/picture_marks.hpp"
#include "wayfield/report/plan_report.hpp"
#include "wayfield/report/shown_routes.hpp"

namespace wayfield {
namespace {

Polyline positions_of(const Path& path) {
  Polyline positions;
  for (const PathPoint& point : path) positions.push_back(point.position);
  return positions;
}

void draw_tightest(MapPicture& picture, const Plan& plan) {
  if (!plan.tightest) return;
  const double radius = std::max(plan.tightest->width / 2, 12 / picture.pixels_per_metre());
  draw_edged(picture, circle(plan.tightest->position, radius), 3, palette::kAlarm);
}

void draw_alone(MapPicture& picture, const PlannedRoute& route, const Footprint& footprint) {
  if (const Path& path = route.plan.path; !path.empty()) {
    draw_way(picture, positions_of(path), footprint);
    draw_hull(picture, footprint, {path.front().position, path.front().heading}, palette::kStart);
    draw_hull(picture, footprint, {path.back().position, path.back().heading}, palette::kGoal);
  }
  draw_tightest(picture, route.plan);
  draw_waypoints(picture, route.waypoints, 13);
}

void draw_batch(MapPicture& picture, std::span<const PlannedRoute> routes,
                std::span<const std::size_t> shown) {
  for (const std::size_t i : shown)
    picture.stroke(positions_of(routes[i].plan.path), 2, palette::kRoute, 0.6);
  for (const std::size_t i : shown) {
    const auto& [waypoints, plan] = routes[i];
    if (plan.ok()) {
      draw_waypoints(picture, waypoints, 6);
    } else {
      for (const Waypoint& waypoint : waypoints) picture.disc(waypoint.position(), 8, palette::kAlarm);
    }
  }
}

}  // namespace

std::string plan_picture_png(const PlanReport& report) {
  const std::vector<std::size_t> shown = routes_to_show(report.routes);
  MapPicture picture(report.map, places_of(report.routes, shown));
  if (report.routes.size() == 1) {
    draw_alone(picture, report.routes.front(), report.planner.vehicle().footprint);
  } else {
    draw_batch(picture, report.routes, shown);
  }
  return picture.png();
}

}  // namespace wayfield

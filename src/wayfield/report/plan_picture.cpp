#include "wayfield/report/map_picture.hpp"
#include "wayfield/report/plan_report.hpp"
#include "wayfield/report/shown_routes.hpp"

namespace wayfield {
namespace {

Polyline positions_of(const Path& path) {
  Polyline positions;
  for (const PathPoint& point : path) positions.push_back(point.position);
  return positions;
}

Polyline circle(Vec2 centre, double radius) {
  constexpr int kSides = 48;
  Polyline outline;
  for (int i = 0; i <= kSides; ++i) outline.push_back(centre + radius * direction(2 * kPi * i / kSides));
  return outline;
}

/// The white edge sets a line apart from any cell under it.
void draw_edged(MapPicture& picture, const Polyline& line, double thickness, Colour colour) {
  picture.stroke(line, thickness + 3, palette::kWhite);
  picture.stroke(line, thickness, colour);
}

void draw_hull(MapPicture& picture, const Footprint& footprint, const PathPoint& at, Colour colour) {
  Polyline outline = footprint.is_round() ? circle(at.position, footprint.enclosing_radius())
                                          : footprint.corners_at({at.position, at.heading});
  outline.push_back(outline.front());
  picture.stroke(outline, 1.5, colour);
}

void draw_arrow(MapPicture& picture, Vec2 from, double heading, Colour colour) {
  const Vec2 forward = direction(heading) / picture.pixels_per_metre();
  const Vec2 tip = from + 26 * forward;
  draw_edged(picture, {from, tip, tip + rotated({-7, 5}, forward), tip, tip + rotated({-7, -5}, forward)},
             2.5, colour);
}

void draw_waypoints(MapPicture& picture, const std::vector<Waypoint>& waypoints, double diameter) {
  for (const Waypoint& waypoint : waypoints) {
    const bool is_goal = &waypoint == &waypoints.back();
    Colour colour = is_goal ? palette::kGoal : palette::kRoute;
    if (&waypoint == &waypoints.front()) colour = palette::kStart;
    if (waypoint.heading) draw_arrow(picture, waypoint.position(), *waypoint.heading, colour);
    draw_edged(picture, {waypoint.position(), waypoint.position()}, diameter, colour);
    if (is_goal) picture.disc(waypoint.position(), 0.4 * diameter, palette::kWhite);
  }
}

void draw_tightest(MapPicture& picture, const Plan& plan) {
  if (!plan.tightest) return;
  const double radius = std::max(plan.tightest->width / 2, 12 / picture.pixels_per_metre());
  draw_edged(picture, circle(plan.tightest->position, radius), 3, palette::kAlarm);
}

void draw_alone(MapPicture& picture, const PlannedRoute& route, const Footprint& footprint) {
  if (const Path& path = route.plan.path; !path.empty()) {
    const Polyline line = positions_of(path);
    picture.stroke(line, 2 * footprint.inscribed_radius() * picture.pixels_per_metre(), palette::kRoute,
                   0.18);
    picture.stroke(line, 3.5, palette::kRoute);
    draw_hull(picture, footprint, path.front(), palette::kStart);
    draw_hull(picture, footprint, path.back(), palette::kGoal);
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

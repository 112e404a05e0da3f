#include "wayfield/report/flow_raster.hpp"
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

void draw_flow(MapPicture& picture, const FlowPicture& flow, const GridFrame& grid) {
  const FlowRaster raster(flow.patches, grid);
  const auto pixel_at = [&](Vec2 place) { return cell_at(raster.frame().grid_from_map(place)); };
  picture.tint([&](Vec2 place) { return raster.pressure_tint(pixel_at(place)); });
  picture.tint([&](Vec2 place) { return raster.region_tint(pixel_at(place)); });
  for (const Polyline& line : flow.streamlines) picture.stroke(line, 1, palette::kStreamline, 0.35);
  for (const Vec2 sample : flow.samples) picture.disc(sample, 5, palette::kSample);
}

void draw_alone(MapPicture& picture, const PlannedRoute& route, const Footprint& footprint) {
  if (const Path& path = route.plan.path; !path.empty()) {
    for (const Path& other : route.plan.alternatives) {
      draw_edged(picture, positions_of(other), 2, palette::kAlternative);
    }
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
    const PlannedRoute& route = report.routes.front();
    // The legs' flows would hide each other, so only the first is drawn.
    if (!route.plan.flow_pictures.empty())
      draw_flow(picture, route.plan.flow_pictures.front(), report.map.frame());
    draw_alone(picture, route, report.planner.vehicle().footprint);
  } else {
    draw_batch(picture, report.routes, shown);
  }
  return picture.png();
}

}  // namespace wayfield

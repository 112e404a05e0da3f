#include "wayfield/report/drive_report.hpp"
#include "wayfield/report/picture_marks.hpp"
#include "wayfield/report/true_scene.hpp"

namespace wayfield {
namespace {

void draw_mover(MapPicture& picture, const LoopingMover& mover) {
  Polyline loop = mover.loop;
  loop.push_back(loop.front());
  picture.stroke(loop, 1.5, palette::kMover, 0.6);
  picture.fill(circle(loop.front(), mover.radius), palette::kMover);
}

std::vector<Waypoint> waypoints_of(const Mission& mission) {
  std::vector<Waypoint> waypoints{
      {mission.start.position.x, mission.start.position.y, mission.start.heading}};
  for (const Vec2 goal : mission.goals) waypoints.push_back({goal.x, goal.y});
  return waypoints;
}

void draw_ending(MapPicture& picture, const Run& run, const Footprint& footprint) {
  if (run.trace.empty() && run.frames.empty()) return;
  const Pose2 end = run.frames.empty() ? run.trace.back().pose : run.frames.back().pose;
  draw_hull(picture, footprint, end, run.succeeded() ? palette::kGoal : palette::kAlarm);
  if (run.succeeded()) return;
  const double radius = footprint.enclosing_radius() + 12 / picture.pixels_per_metre();
  draw_edged(picture, circle(end.position, radius), 3, palette::kAlarm);
}

}  // namespace

std::string drive_picture_png(const DriveReport& report) {
  const Scenario& scenario = report.scenario;
  const Footprint& footprint = scenario.vehicle.footprint;
  const TrueScene scene = true_scene_of(scenario, report.run);
  MapPicture picture(scene.grid, scene.places);
  for (const Polygon& patch : scene.absent) picture.fill(patch, palette::kAbsent);
  for (const Polygon& patch : scene.unmapped) picture.fill(patch, palette::kUnmapped);
  for (const LoopingMover& mover : scenario.movers) draw_mover(picture, mover);
  draw_way(picture, trail_of(report.run), footprint);
  draw_hull(picture, footprint, scenario.mission.start, palette::kStart);
  draw_waypoints(picture, waypoints_of(scenario.mission), 13);
  draw_ending(picture, report.run, footprint);
  return picture.png();
}

}  // namespace wayfield

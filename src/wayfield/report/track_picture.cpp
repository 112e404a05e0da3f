#include "wayfield/report/picture_marks.hpp"
#include "wayfield/report/track_scene.hpp"

namespace wayfield {

std::string track_picture_png(const TrackReport& report) {
  const TrackScene scene = track_scene_of(report);
  MapPicture picture(report.map, scene.places);
  picture.stroke(scene.odometry, 1.25, palette::kOdometry, 0.6);
  for (const Polyline& loop : scene.loops) {
    picture.stroke(loop, 1, palette::kLoop, 0.6);
    for (const Vec2 end : loop) picture.disc(end, 5, palette::kLoop);
  }
  for (const Polyline& line : scene.trajectory) picture.stroke(line, 2, palette::kRoute);
  for (const Vec2 guess : scene.unsure) picture.disc(guess, 5, palette::kUnsure);
  for (const Vec2 guess : scene.lost) picture.disc(guess, 5, palette::kAlarm);
  if (!scene.trajectory.empty()) {
    const Vec2 start = scene.trajectory.front().front();
    const Vec2 end = scene.trajectory.back().back();
    draw_waypoints(picture, {{start.x, start.y}, {end.x, end.y}}, 11);
  }
  return picture.png();
}

}  // namespace wayfield

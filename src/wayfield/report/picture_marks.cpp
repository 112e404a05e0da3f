#include "wayfield/report/picture_marks.hpp"

namespace wayfield {
namespace {

void draw_arrow(MapPicture& picture, Vec2 from, double heading, Colour colour) {
  const Vec2 forward = direction(heading) / picture.pixels_per_metre();
  const Vec2 tip = from + 26 * forward;
  draw_edged(picture, {from, tip, tip + rotated({-7, 5}, forward), tip, tip + rotated({-7, -5}, forward)},
             2.5, colour);
}

}  // namespace

Polyline circle(Vec2 centre, double radius) {
  constexpr int kSides = 48;
  Polyline outline;
  for (int i = 0; i <= kSides; ++i) outline.push_back(centre + radius * direction(2 * kPi * i / kSides));
  return outline;
}

void draw_edged(MapPicture& picture, const Polyline& line, double thickness, Colour colour) {
  picture.stroke(line, thickness + 3, palette::kWhite);
  picture.stroke(line, thickness, colour);
}

void draw_way(MapPicture& picture, const Polyline& line, const Footprint& footprint) {
  picture.stroke(line, 2 * footprint.inscribed_radius() * picture.pixels_per_metre(), palette::kRoute, 0.18);
  picture.stroke(line, 3.5, palette::kRoute);
}

void draw_hull(MapPicture& picture, const Footprint& footprint, const Pose2& at, Colour colour) {
  Polyline outline =
      footprint.is_round() ? circle(at.position, footprint.enclosing_radius()) : footprint.corners_at(at);
  outline.push_back(outline.front());
  picture.stroke(outline, 1.5, colour);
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

}  // namespace wayfield

#pragma once

#include "wayfield/planning/planner.hpp"
#include "wayfield/report/map_picture.hpp"

namespace wayfield {

/// It ends where it starts.
Polyline circle(Vec2 centre, double radius);

/// The white edge sets a line apart from any cell under it.
void draw_edged(MapPicture& picture, const Polyline& line, double thickness, Colour colour);

/// A line on a band as wide as the vehicle.
void draw_way(MapPicture& picture, const Polyline& line, const Footprint& footprint);

void draw_hull(MapPicture& picture, const Footprint& footprint, const Pose2& at, Colour colour);

/// The first is the start and the last the goal. `diameter` is in pixels.
void draw_waypoints(MapPicture& picture, const std::vector<Waypoint>& waypoints, double diameter);

}  // namespace wayfield

#pragma once

#include "wayfield/estimation/surface_map.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// The faces of a map's occupied cells that a lidar can see. Keep-out zones are not among them.
SurfaceMap surfaces_of(const OccupancyGrid& map);

/// m; about how far behind those faces the surfaces are put.
double surface_depth_in(const OccupancyGrid& map);

}  // namespace wayfield

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "wayfield/core/vehicle.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// What web/map_view.js takes. The view opens on the known part of the map and on `points`.
nlohmann::json map_data(const OccupancyGrid& map, std::span<const Vec2> points);

/// What web/map_painter.js takes to draw a vehicle.
nlohmann::json footprint_data(const Footprint& footprint);

}  // namespace wayfield

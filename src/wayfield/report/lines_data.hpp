#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// Lists of points for a page, without those that barely bend a line. Very many lines are made coarser.
nlohmann::json lines_data(std::span<const Polyline> lines, double steps_in_metre = 1e4);

/// Every point, rounded.
nlohmann::json points_data(std::span<const Vec2> points, double steps_in_metre = 1e4);

}  // namespace wayfield

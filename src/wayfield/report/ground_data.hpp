#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "wayfield/core/area.hpp"
#include "wayfield/io/gis/local_frame.hpp"

namespace wayfield {

/// Places on a page about a flight are rounded to centimetres.
inline constexpr double kFlightStepsInMetre = 100;

using WorldFromLocal = std::function<LatLon(Vec2)>;

/// What web/ground_layer.js takes, for a map with no cells. The view opens on `shown`. Places are read out
/// in metres if `world_from_local` is empty.
nlohmann::json ground_data(const Box& shown, const WorldFromLocal& world_from_local);

/// For each region, its outline and then its holes.
nlohmann::json area_data(const Area& area);

/// "6.0 m/s from 270°", or "still air".
std::string wind_text(Vec2 wind);

/// What web/site_layer.js takes.
nlohmann::json wind_data(Vec2 wind);

}  // namespace wayfield

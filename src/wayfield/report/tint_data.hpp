#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "wayfield/io/colour.hpp"
#include "wayfield/maps/cell.hpp"

// What tint() in web/map_painter.js takes.
namespace wayfield {

/// Pixel (0, 0) is at the lower left.
std::string tint_url(Cell size, const std::function<Colour(Cell)>& tint_of);
nlohmann::json tint_frame_data(const GridFrame& frame);

}  // namespace wayfield

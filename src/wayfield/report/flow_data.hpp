#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "wayfield/maps/cell.hpp"
#include "wayfield/planning/flow_options.hpp"

namespace wayfield {

/// What web/flow_layer.js takes, for each leg of a route. The legs share one budget of pixels and lines.
nlohmann::json flow_data(std::span<const FlowPicture> legs, const GridFrame& grid);

}  // namespace wayfield

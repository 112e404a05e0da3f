#pragma once

#include <nlohmann/json_fwd.hpp>

#include "wayfield/report/track_report.hpp"

namespace wayfield {

/// What web/track_layer.js takes for each stop of the slider. `times` holds one for each scan.
nlohmann::json track_frames(const TrackReport& report, std::span<const double> times);

}  // namespace wayfield

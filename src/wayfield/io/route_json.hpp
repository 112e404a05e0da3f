#pragma once

#include "wayfield/io/json.hpp"
#include "wayfield/planning/plan.hpp"

namespace wayfield {

/// An object with the status and the route's figures, or with the reason and the tightest place. The path is
/// apart, so that a caller can put its own members before that long list.
Json plan_json(const Plan& plan);

/// [[x, y, heading], ...] in metres and radians.
Json path_json(const Path& path);

}  // namespace wayfield

#pragma once

#include <functional>

#include "wayfield/io/json.hpp"
#include "wayfield/planning/plan.hpp"

namespace wayfield {

/// An object with the status and the route's figures, or with the reason and the tightest place. The path is
/// apart, so that a caller can put its own members before that long list.
Json plan_json(const Plan& plan);

/// [[x, y, heading], ...] in metres and radians.
Json path_json(const Path& path);

/// A list with each alternative's rank, figures and path; and its least clearance, given a way to measure it.
Json alternatives_json(const Plan& plan, const std::function<double(const Path&)>& min_clearance_of = {});

}  // namespace wayfield

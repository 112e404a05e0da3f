#pragma once

#include <optional>

#include "wayfield/core/path.hpp"

namespace wayfield {

/// Samples the cubic spline over chord length through two or more knots, a few degrees of turn apart. An end
/// with a direction is clamped to it, and one without has no curvature.
Track sample_spline(std::span<const Vec2> points, std::optional<Vec2> start_direction,
                    std::optional<Vec2> goal_direction);

}  // namespace wayfield

#pragma once

#include <optional>

#include "wayfield/maps/distance_field.hpp"

namespace wayfield {

/// In cells.
struct BandOptions {
  double safe_radius = 0;
  double preferred_radius = 0;
  double stiffness = 0;  ///< About the length over which a turn is spread.
};

/// Unit vectors that a route should leave and arrive along.
struct EndDirections {
  std::optional<Vec2> start{};
  std::optional<Vec2> goal{};
};

/// Treats the line as a stiff elastic band: it becomes as short and as little curved as it can while it keeps
/// the preferred radius, or near the middle where there is less room. Returns knots for a spline. They are
/// nearly always safe, but are not checked.
Polyline relax_band(const DistanceField& field, std::span<const Vec2> line, const EndDirections& ends,
                    const BandOptions& options);

}  // namespace wayfield

#pragma once

#include "wayfield/core/sweep.hpp"
#include "wayfield/estimation/surface_points.hpp"

namespace wayfield {

inline constexpr double kLongestBeam = 100;  // m

/// The beams as if all had been fired at the sweep's time, from a robot that moves and turns by `velocity` in
/// a second. Those that are not finite are left out, and none is longer than kLongestBeam.
std::vector<Beam> straightened(const Sweep& sweep, const Pose2& velocity);

struct ScanShape {
  /// For matching to a given map: the hits, averaged down to an even spacing, each with its normal.
  SurfacePoints surfaces{};
  /// For matching to other scans: only what looks the same from further on. A post is put at its middle, as
  /// its near side turns with the robot and would shorten every drive past it.
  SurfacePoints landmarks{};
};

/// With `wary`, small things that stand free are no landmarks unless they are enough to outvote one that
/// moves. In a bare corridor, one person would else be all that the robot's place along it goes by.
ScanShape shape_of(std::span<const Beam> beams, Vec2 origin, bool wary = false);

}  // namespace wayfield

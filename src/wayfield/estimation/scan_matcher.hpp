#pragma once

#include "wayfield/estimation/match_kernel.hpp"

namespace wayfield {

/// Where the points are thought to be before they are matched.
struct Guess {
  Pose2 pose;
  double position_error = 1;  ///< m; standard deviation
  double heading_error = 1;   ///< rad; standard deviation

  [[nodiscard]] Information information() const { return Information::of(position_error, heading_error); }
};

struct Match {
  Pose2 pose;
  double fit = 0;             ///< The share of the points that lie on a surface.
  Information information{};  ///< From the points alone, along the map's axes.
  double support = 0;         ///< The same as the fit, but a surface that was seldom hit counts less.
};

/// The pose near the guess at which the points lie best on the map, by Gauss-Newton steps under a robust
/// weight that tightens as they go. Where the points do not hold the pose, as along a corridor, the guess
/// does.
Match match(const SurfaceMap& map, const SurfacePoints& points, const Guess& guess,
            Trust trust = Trust::kEager);

}  // namespace wayfield

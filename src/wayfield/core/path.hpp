#pragma once

#include <optional>
#include <vector>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

struct PathPoint {
  Vec2 position;         ///< m
  double heading = 0;    ///< rad; where the vehicle faces, also when it reverses
  double distance = 0;   ///< m along the path
  double curvature = 0;  ///< 1/m; change of heading per metre, positive to the left, 0 in a pivot
  double speed = 0;      ///< m/s; negative in reverse
  double time = 0;       ///< s since the start
};

/// The vehicle goes straight from each point to the next, while its heading changes evenly the short way
/// round. Points in a row that share a position are a pivot: a turn on the spot.
using Path = std::vector<PathPoint>;

/// A path's poses alone, before it is timed.
using Track = std::vector<Pose2>;

/// Joins `next` on to the end. Where the two meet at different headings, the join is a pivot.
void append(Track& track, std::span<const Pose2> next);

/// The track, which must have a pose, with a pivot from `start` before it and one to `goal` after it, where
/// those are given.
Track with_end_pivots(const Track& track, std::optional<double> start, std::optional<double> goal);

double length_of(const Track& track);

/// Along the polyline, with a pivot at each corner.
Track track_with_pivots(std::span<const Vec2> line);

}  // namespace wayfield

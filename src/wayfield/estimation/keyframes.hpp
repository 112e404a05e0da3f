#pragma once

#include <functional>

#include "wayfield/estimation/scan_tracker.hpp"

namespace wayfield {

/// A sweep that is kept, to close loops with and to draw the map from.
struct Keyframe {
  struct End {
    float x, y;
  };

  Keyframe(TrackedSweep tracked, Vec2 lidar);

  Pose2 pose;  ///< The tracker's.
  Pose2 by_wheels;
  Information information;
  bool broke;
  SurfacePoints points;
  Vec2 origin;
  std::vector<End> hits;
  std::vector<End> misses;
};

std::vector<Pose2> poses_of(std::span<const Keyframe> keyframes);

/// The indices of the first and the last pose, and of those between that lie `length` or `turn` apart.
std::vector<std::size_t> spaced_out(std::span<const Pose2> poses, double length, double turn);

/// Moves the poses with the indices `anchors` to `moved`, and bends the stretches between them to follow.
std::vector<Pose2> carried_along(std::span<const Pose2> poses, std::span<const std::size_t> anchors,
                                 std::span<const Pose2> moved);

/// Takes the share of some work that is done.
using OnProgress = std::function<void(double)>;

}  // namespace wayfield

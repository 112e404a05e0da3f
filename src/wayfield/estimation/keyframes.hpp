#pragma once

#include <functional>

#include "wayfield/estimation/scan_tracker.hpp"

namespace wayfield {

/// Vectors in four bytes each, to within a 65,000th of the longest.
class ShortVectors {
 public:
  ShortVectors() = default;
  explicit ShortVectors(std::span<const Vec2> vectors);

  [[nodiscard]] std::size_t size() const { return pairs_.size(); }
  Vec2 operator[](std::size_t index) const {
    return {unit_ * static_cast<float>(pairs_[index][0]), unit_ * static_cast<float>(pairs_[index][1])};
  }

 private:
  std::vector<std::array<std::int16_t, 2>> pairs_;
  float unit_ = 0;
};

/// A sweep that is kept, to close loops with and to draw the map from.
class Keyframe {
 public:
  Keyframe(const TrackedSweep& tracked, Vec2 lidar);

  [[nodiscard]] SurfacePoints points() const;

  Pose2 pose;  ///< The tracker's.
  Pose2 by_wheels;
  Information information;
  bool broke = false;  ///< The tracker did, at this sweep or since the last keyframe.
  Vec2 origin;
  ShortVectors hits;  ///< Both are from the origin.
  ShortVectors misses;

 private:
  ShortVectors positions_;
  ShortVectors normals_;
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

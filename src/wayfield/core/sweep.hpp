#pragma once

#include <optional>

#include "wayfield/core/scan.hpp"

namespace wayfield {

/// Where a beam ended, in the frame that the robot had when the beam was fired.
struct Beam {
  float x = 0;      ///< m
  float y = 0;      ///< m
  float delay = 0;  ///< s after the sweep's time; it may be negative
  bool hit = true;  ///< If false, it met nothing, and ends at the lidar's longest range.

  [[nodiscard]] Vec2 end() const { return {x, y}; }
};

/// One scan from any lidar on any mount, as mapping and localisation take it.
struct Sweep {
  static constexpr std::size_t kMaxBeams = 100'000;

  double time = 0;  ///< s; the scan's own stamp, which may step back
  Vec2 origin{};    ///< The lidar, in the robot's frame.
  /// In order of bearing, either way round, and without those that measured nothing.
  std::vector<Beam> beams{};
  std::optional<Pose2> odometry{};  ///< The robot at `time`, in a frame of its own that drifts.
  /// How far the robot moves and turns in a second, in its own frame, by odometry during the sweep. Without
  /// it, the motion between sweeps serves.
  std::optional<Pose2> velocity{};
};

/// How a planar lidar sits on the robot, and what it can measure.
struct LidarSetup {
  Pose2 robot_from_laser{};
  bool upside_down = false;
  double min_range = 0;      ///< m; anything shorter is no measurement
  double max_range = 100;    ///< m; this and more is no return
  double beam_interval = 0;  ///< s from one beam to the next
};

/// Throws InputError if the scan has more than Sweep::kMaxBeams beams or an angle that is not finite.
Sweep sweep_of(const Scan& scan, const LidarSetup& lidar);

}  // namespace wayfield

#pragma once

#include "wayfield/estimation/scan_tracker.hpp"

namespace wayfield {

/// Gathers a tracker's steps into the motion between two updates of a particle filter.
class TrackedMotion {
 public:
  void add(const TrackedSweep& tracked);

  /// In the tracker's frame.
  [[nodiscard]] const Pose2& pose() const { return pose_; }
  /// Since the last update.
  [[nodiscard]] Pose2 step() const { return relative_to(updated_at_, pose_); }
  /// Whether that is far enough for a view to be news.
  [[nodiscard]] bool has_moved() const;
  [[nodiscard]] bool is_due() const;
  /// That step with its error. The next begins here.
  Guess take();

 private:
  Pose2 pose_;
  Pose2 updated_at_;
  int sweeps_ = 0;
  double unheld_way_ = 0;  ///< m
  bool by_lidar_ = true;   ///< All the way since the last update.
};

}  // namespace wayfield

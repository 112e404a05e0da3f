#pragma once

#include <optional>

#include "wayfield/core/motion.hpp"

namespace wayfield {

/// Joins odometry, which is smooth but drifts, with fixes, which are noisy but do not. It is a Kalman filter
/// with one variance for the position and one for the heading.
class PoseFilter {
 public:
  explicit PoseFilter(const Pose2& start) : pose_(start) {}

  void move(const Pose2& odometry);
  /// The noises are standard deviations.
  void correct(const Pose2& fix, double position_noise, double heading_noise);
  /// For a pose that has been filtered already.
  void place(const Pose2& pose) { pose_ = pose; }

  [[nodiscard]] const Pose2& pose() const { return pose_; }

 private:
  Pose2 pose_;
  std::optional<Pose2> last_odometry_;
  double position_variance_ = squared(0.02);
  double heading_variance_ = squared(0.005);
};

}  // namespace wayfield

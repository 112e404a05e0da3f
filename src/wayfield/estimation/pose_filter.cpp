#include "wayfield/estimation/pose_filter.hpp"

namespace wayfield {

void PoseFilter::move(const Pose2& odometry) {
  // Of the order that tracks slip by on soft ground.
  constexpr double kSlip = 0.05;
  constexpr double kVeerPerMetre = 0.02;
  const Pose2 step = relative_to(last_odometry_.value_or(odometry), odometry);
  last_odometry_ = odometry;
  pose_ = composed(pose_, step);
  const double length = norm(step.position);
  position_variance_ += squared(kSlip * length) + squared(2e-4);
  heading_variance_ += squared(kSlip * step.heading) + squared(kVeerPerMetre * length) + squared(1e-4);
}

void PoseFilter::correct(const Pose2& fix, double position_noise, double heading_noise) {
  const auto gain = [](double& variance, double noise) {
    const double share = variance / (variance + squared(noise));
    variance *= 1 - share;
    return share;
  };
  pose_.position = between(pose_.position, fix.position, gain(position_variance_, position_noise));
  pose_.heading =
      wrapped(pose_.heading + gain(heading_variance_, heading_noise) * wrapped(fix.heading - pose_.heading));
}

}  // namespace wayfield

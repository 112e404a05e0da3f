#include "wayfield/simulation/sensors.hpp"

namespace wayfield {
namespace {

enum Stream : std::uint32_t { kLidarStream, kOdometryStream, kFixStream, kDeliveryStream };

}  // namespace

Sensors::Sensors(const Scenario& scenario, const TrueWorld& world, std::uint64_t seed)
    : faults_(scenario.faults),
      fix_noise_(scenario.fix_noise()),
      lidar_(world, *scenario.vehicle.lidar, faults_.dropout_share, Random(seed, kLidarStream)),
      scans_(faults_.scan_delivery, Random(seed, kDeliveryStream)),
      odometry_random_(seed, kOdometryStream),
      fix_random_(seed, kFixStream),
      lasting_slip_(draw_slip()),
      last_true_pose_(scenario.mission.start) {}

Senses Sensors::sense(double time, const Motion& truth) {
  taken_ = is_within(faults_.lidar_outages, time) ? nullptr : &lidar_.scan(time, truth.pose);
  return {time, odometry_at(truth), fix_of(truth.pose), scans_.pass(time, taken_)};
}

Sensors::Slip Sensors::draw_slip() {
  constexpr double kVeerPerSlip = 0.1;  // rad/m
  const auto draw = [&] { return faults_.odometry_slip * odometry_random_.normal(); };
  return {draw(), draw(), kVeerPerSlip * draw()};
}

Motion Sensors::odometry_at(const Motion& truth) {
  const Slip passing = draw_slip();
  const double length_scale = 1 + lasting_slip_.length + passing.length;
  const auto misjudged_turn = [&](double turn, double forward) {
    return (1 + lasting_slip_.turn + passing.turn) * turn + (lasting_slip_.veer + passing.veer) * forward;
  };
  const Pose2 step = relative_to(last_true_pose_, truth.pose);
  last_true_pose_ = truth.pose;
  odometry_pose_ =
      composed(odometry_pose_, {length_scale * step.position, misjudged_turn(step.heading, step.position.x)});
  return {odometry_pose_,
          {length_scale * truth.twist.speed, misjudged_turn(truth.twist.turn_rate, truth.twist.speed)}};
}

std::optional<PoseFix> Sensors::fix_of(const Pose2& pose) {
  if (!fix_noise_) return std::nullopt;
  const PoseNoise& noise = *fix_noise_;
  const Vec2 offset{fix_random_.normal(), fix_random_.normal()};
  return PoseFix{
      {pose.position + noise.position * offset, wrapped(pose.heading + noise.heading * fix_random_.normal())},
      noise.position,
      noise.heading};
}

}  // namespace wayfield

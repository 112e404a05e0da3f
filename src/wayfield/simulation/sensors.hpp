#pragma once

#include "wayfield/simulation/lidar_model.hpp"
#include "wayfield/simulation/scan_queue.hpp"

namespace wayfield {

/// Turns the true motion into what the vehicle's software is told. The scenario and world must outlive it.
class Sensors {
 public:
  Sensors(const Scenario& scenario, const TrueWorld& world, std::uint64_t seed);

  /// Call it once a cycle. The scan lasts until the next call.
  Senses sense(double time, const Motion& truth);
  /// What the lidar saw at that call, whether or not it has arrived; null in an outage.
  [[nodiscard]] const Scan* scan_taken() const { return taken_; }

 private:
  /// How odometry misjudges a step.
  struct Slip {
    double length = 0;  ///< A share of the distance.
    double turn = 0;    ///< A share of the angle.
    double veer = 0;    ///< rad for each metre
  };

  Slip draw_slip();
  Motion odometry_at(const Motion& truth);
  std::optional<PoseFix> fix_of(const Pose2& pose);

  const SensorFaults& faults_;
  std::optional<PoseNoise> fix_noise_;
  LidarModel lidar_;
  const Scan* taken_ = nullptr;
  ScanQueue scans_;
  Random odometry_random_;
  Random fix_random_;
  Slip lasting_slip_;
  Pose2 last_true_pose_;
  Pose2 odometry_pose_;
};

}  // namespace wayfield

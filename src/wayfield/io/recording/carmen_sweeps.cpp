#include "wayfield/io/recording/carmen_sweeps.hpp"

#include <fmt/core.h>

namespace wayfield {

void CarmenSweeps::add(CarmenRecord record) {
  constexpr std::size_t kMostWaiting = 8;
  for (auto& [earlier, twinned] : waiting_) {
    if (twinned || earlier.kind == record.kind) continue;
    if (earlier.scan.time != record.scan.time && earlier.scan.ranges != record.scan.ranges) continue;
    twinned = true;
    if (record.kind->has_geometry) earlier = std::move(record);
    return;
  }
  waiting_.push_back({std::move(record)});
  if (waiting_.size() > kMostWaiting) release_oldest();
}

RecordingFacts CarmenSweeps::finish() {
  while (!waiting_.empty()) release_oldest();
  facts_.format = "CARMEN";
  facts_.upside_down = options_.upside_down;
  if (odometry_changes_) {
    facts_.odometry = "the robot poses in " + facts_.scan_topic;
  } else if (!options_.ignore_odometry) {
    facts_.warnings.emplace_back("The log has no odometry that moves.");
  }
  if (angles_guessed_) {
    facts_.warnings.push_back(fmt::format(
        "The {} records have an unusual number of beams and no angles, so the beams are spread over 180°.",
        facts_.scan_topic));
  }
  if (mount_strays_) {
    facts_.warnings.emplace_back(
        "The laser's poses do not follow the robot's, as in a corrected log, so one mount serves for all "
        "scans. --mount X,Y,DEG sets it.");
  }
  return facts_;
}

void CarmenSweeps::release_oldest() {
  const CarmenRecord& record = waiting_.front().record;
  const Pose2 mount = options_.robot_from_laser ? *options_.robot_from_laser : mount_of(record);
  if (facts_.scan_topic.empty()) {
    facts_.scan_topic = record.kind->name;
    facts_.robot_from_laser = mount;
  }
  angles_guessed_ |= record.angles_guessed;

  Sweep sweep = sweep_of(
      record.scan,
      {.robot_from_laser = mount, .upside_down = options_.upside_down, .max_range = record.max_range});
  if (record.kind->has_poses && !options_.ignore_odometry) {
    sweep.odometry = {record.robot.position, wrapped(record.robot.heading)};
    if (!first_odometry_) first_odometry_ = sweep.odometry;
    odometry_changes_ |= sweep.odometry->position != first_odometry_->position ||
                         sweep.odometry->heading != first_odometry_->heading;
  }
  waiting_.pop_front();
  take_(std::move(sweep));
}

/// In a log that a SLAM program has corrected, the two poses are in frames that drift apart.
Pose2 CarmenSweeps::mount_of(const CarmenRecord& record) {
  constexpr double kLongestArm = 5;  // m
  constexpr double kMostPlay = 0.1;  // m or rad
  const Pose2 by_parameter =
      record.kind->rear ? Pose2{{-laser_.offset, 0}, kPi} : Pose2{{laser_.offset, 0}, 0};
  if (!record.kind->has_poses) return by_parameter;

  const Pose2 mount{rotated(record.laser.position - record.robot.position, direction(-record.robot.heading)),
                    wrapped(record.laser.heading - record.robot.heading)};
  if (!first_mount_) first_mount_ = norm(mount.position) <= kLongestArm ? mount : by_parameter;
  mount_strays_ |= distance(mount.position, first_mount_->position) > kMostPlay ||
                   std::abs(wrapped(mount.heading - first_mount_->heading)) > kMostPlay;
  return mount_strays_ ? *first_mount_ : mount;
}

}  // namespace wayfield

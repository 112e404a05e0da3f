#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "wayfield/io/recording/pose3.hpp"

namespace wayfield {

/// All the poses from one source of odometry. It is gathered before any scan is read, so it does not matter
/// how late or in what order they arrived. An ordinal is a message's place in the recording.
class OdometryTrack {
 public:
  /// Past this, every other pose is dropped, so memory is bounded.
  static constexpr std::size_t kMaxPoses = 1 << 19;

  void add(double time, const RosPose& pose, std::int64_t ordinal);
  /// Call this once, after the last `add` and before any look-up.
  void finish(const Pose3& child_from_robot);

  [[nodiscard]] bool moves() const { return moves_; }
  /// Whether it has any pose from between the two times.
  [[nodiscard]] bool overlaps(double from, double to) const;

  struct Motion {
    Pose2 pose;
    std::optional<Pose2> velocity;  ///< As in Sweep.
  };
  /// The pose at `time`, and the mean velocity between `from` and `to`. Empty where the track has a gap.
  [[nodiscard]] std::optional<Motion> motion_at(double time, double from, double to,
                                                std::int64_t ordinal) const;

 private:
  struct Sample {
    double time = 0;
    Vec2 position;
    std::array<float, 4> quaternion{};
  };
  /// A stretch in which the clock was not set back, as it is when a simulation restarts.
  struct Run {
    std::vector<Sample> samples;
    std::int64_t first_ordinal = 0;
    std::int64_t last_ordinal = 0;
  };

  void thin_out();
  [[nodiscard]] Pose2 robot_pose(const Sample& sample) const;
  [[nodiscard]] std::optional<Pose2> pose_in(const Run& run, double time) const;
  [[nodiscard]] std::optional<Pose2> velocity_in(const Run& run, double from, double to) const;

  std::vector<Run> runs_;
  Pose3 child_from_robot_;
  std::size_t kept_ = 0;
  std::size_t offered_ = 0;
  std::size_t stride_ = 1;
  bool moves_ = false;
};

}  // namespace wayfield

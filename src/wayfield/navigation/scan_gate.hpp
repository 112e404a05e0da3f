#pragma once

#include <deque>

#include "wayfield/navigation/driver.hpp"

namespace wayfield {

/// Lets through the scans that are fit to drive by, and knows where the vehicle was when each was taken.
class ScanGate {
 public:
  /// A scan counts for `lifetime` seconds from its stamp.
  explicit ScanGate(double lifetime) : lifetime_(lifetime) {}

  /// Call it every cycle. For a scan that is to be used, it returns where the vehicle was at its stamp, in
  /// the frame that the vehicle has now.
  std::optional<Pose2> admit(const Senses& senses);

  /// Seconds since the stamp of the last that was let through.
  [[nodiscard]] double age_at(double time) const { return time - last_stamp_; }
  [[nodiscard]] bool is_blind_at(double time) const { return age_at(time) > lifetime_; }
  /// Why the scans will not do to drive by, as a sentence for the user; empty if they will. After a break it
  /// takes a few of them to tell again what moves.
  [[nodiscard]] std::string trouble_at(double time) const;

 private:
  struct Stamped {
    double time;
    Motion odometry;
  };

  [[nodiscard]] Pose2 odometry_at(double time) const;

  double lifetime_;
  std::deque<Stamped> trail_;  ///< In order, for as far back as a scan counts.
  double last_stamp_ = -kInfinity;
  double watch_until_ = -kInfinity;  ///< A stamp.
  bool came_untimely_ = false;
};

}  // namespace wayfield

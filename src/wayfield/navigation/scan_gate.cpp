#include "wayfield/navigation/scan_gate.hpp"

#include <fmt/core.h>

#include "wayfield/core/sweep.hpp"

namespace wayfield {
namespace {

bool is_usable(const Scan& scan) {
  const auto measured = std::ranges::count_if(scan.ranges, [](float range) { return range > 0; });
  return measured >= 2 && 4 * measured >= std::ssize(scan.ranges) && scan.angle_step != 0 &&
         scan.ranges.size() <= Sweep::kMaxBeams &&
         std::isfinite(scan.time + scan.first_angle + scan.angle_step);
}

}  // namespace

std::optional<Pose2> ScanGate::admit(const Senses& senses) {
  while (!trail_.empty() && trail_.back().time >= senses.time) trail_.pop_back();
  trail_.push_back({senses.time, senses.odometry});
  while (trail_.size() > 1 && trail_[1].time < senses.time - lifetime_) trail_.pop_front();

  const Scan* scan = senses.scan;
  if (scan == nullptr || !is_usable(*scan) || scan->time <= last_stamp_) return std::nullopt;
  came_untimely_ = std::abs(senses.time - scan->time) > lifetime_;
  if (came_untimely_) return std::nullopt;
  constexpr double kLongestWatch = 1;  // s
  if (const double gap = scan->time - last_stamp_; gap > lifetime_ && std::isfinite(gap))
    watch_until_ = scan->time + std::min(gap, kLongestWatch);
  last_stamp_ = scan->time;
  return relative_to(senses.odometry.pose, odometry_at(scan->time));
}

Pose2 ScanGate::odometry_at(double time) const {
  const auto after = std::ranges::upper_bound(trail_, time, {}, &Stamped::time);
  if (after != trail_.begin() && after != trail_.end()) {
    const Stamped& before = *(after - 1);
    return interpolated(before.odometry.pose, after->odometry.pose,
                        (time - before.time) / (after->time - before.time));
  }
  const Stamped& nearest = after == trail_.begin() ? trail_.front() : trail_.back();
  const auto& [pose, twist] = nearest.odometry;
  const double later = time - nearest.time;
  return composed(pose, {{twist.speed * later, 0}, twist.turn_rate * later});
}

std::string ScanGate::trouble_at(double time) const {
  if (!is_blind_at(time))
    return last_stamp_ < watch_until_ ? "scans are back, and it looks for what moves" : "";
  if (!came_untimely_) return "no usable scan is coming from the lidar";
  return fmt::format("no usable scan is coming from the lidar: their stamps are over {:.2g} s off the clock",
                     lifetime_);
}

}  // namespace wayfield

#include "wayfield/estimation/tracked_motion.hpp"

#include <utility>

namespace wayfield {
namespace {

constexpr double kUpdateDistance = 0.2;  // m
constexpr double kUpdateTurn = 0.2;      // rad
constexpr int kSweepsPerUpdate = 10;     // Even at rest, so that a change in view is noticed.

}  // namespace

void TrackedMotion::add(const TrackedSweep& tracked) {
  pose_ = tracked.pose;
  ++sweeps_;
  by_lidar_ &= tracked.matched;
  const bool held = tracked.information.worst_variance() < squared(0.05);
  unheld_way_ = held ? 0 : unheld_way_ + norm(tracked.step.position);
}

bool TrackedMotion::has_moved() const { return !is_near(updated_at_, pose_, kUpdateDistance, kUpdateTurn); }

bool TrackedMotion::is_due() const { return sweeps_ >= kSweepsPerUpdate || has_moved(); }

Guess TrackedMotion::take() {
  const Pose2 made = step();
  updated_at_ = pose_;
  sweeps_ = 0;
  const double length = norm(made.position);
  const double turn = std::abs(made.heading);
  // As variances, so that the spread does not depend on how often it is updated.
  // Where the lidar does not hold the pose, the wheels' error is a lasting one, and grows with the way.
  const double lasting_slip = squared(0.025) * 2 * unheld_way_ * length;
  const double roughness = std::exchange(by_lidar_, true) ? 1 : 2;
  return {made, std::sqrt(squared(0.025) * length + squared(0.02) * turn + lasting_slip),
          roughness * std::sqrt(squared(0.004) * length + squared(0.015) * turn)};
}

}  // namespace wayfield

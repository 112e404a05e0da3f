#include "wayfield/navigation/pose_keeper.hpp"

#include <fmt/core.h>

#include <utility>

#include "wayfield/estimation/known_ground.hpp"
#include "wayfield/navigation/mission_map.hpp"

namespace wayfield {
namespace {

constexpr double kWaitForAFix = 2;  // s

bool shows_something(const OccupancyGrid& map) {
  for (int y = 0; y < map.height(); ++y) {
    if (std::ranges::find(map.row(y), Occupancy::kOccupied) != map.row(y).end()) return true;
  }
  return false;
}

/// A lasting map has a limit on its size.
ScanTracker::Memory memory_for(const Mission& mission) {
  const bool near = std::ranges::all_of(mission.goals, [&](Vec2 goal) {
    return distance(goal, mission.start.position) < SurfaceMap::kMaxExtent / 10;
  });
  return near ? ScanTracker::Memory::kLasting : ScanTracker::Memory::kRecent;
}

}  // namespace

PoseKeeper::PoseKeeper(const Mission& mission)
    : filter_(mission.start), may_leave_map_(crosses_unknown(mission)), memory_(memory_for(mission)) {
  if (mission.map && KnownGround::can_hold(*mission.map) && shows_something(*mission.map))
    localizer_.emplace(
        *mission.map,
        LocalizerOptions{.start = mission.start, .real_time = true, .may_leave_map = may_leave_map_});
}

void PoseKeeper::move(const Senses& senses) {
  filter_.move(odometry_ = senses.odometry.pose);
  time_ = senses.time;
  const std::optional<PoseFix>& fix = senses.fix;
  if (!fix || !is_finite(fix->pose) || !std::isfinite(fix->position_noise + fix->heading_noise)) return;
  if (!doubt_.empty()) filter_.place(fix->pose);
  filter_.correct(fix->pose, fix->position_noise, fix->heading_noise);
  last_fix_time_ = time_;
  on_its_own_ = false;
  vagueness_ = 0;
  doubt_.clear();
}

void PoseKeeper::see(Sweep sweep, const Pose2& back) {
  if (time_ - last_fix_time_ < kWaitForAFix) return;
  if (!std::exchange(on_its_own_, true)) {
    map_from_tracker_ = composed(pose(), back);
    if (localizer_) {
      localizer_->restart_at(map_from_tracker_);
    } else {
      tracker_.emplace(memory_, Trust::kWary);
    }
  }
  sweep.odometry = composed(odometry_, back);
  const Pose2 at_scan = locate(sweep);
  if (doubt_.empty()) filter_.place(composed(at_scan, relative_to(back, {})));
}

Pose2 PoseKeeper::locate(const Sweep& sweep) {
  if (!localizer_) return composed(map_from_tracker_, tracker_->track(sweep).pose);
  const Location location = localizer_->update(sweep);
  doubt_.clear();
  if (location.certainty == Certainty::kLost) {
    doubt_ = "lost: the scans do not fit the map where the vehicle should be";
  } else if (location.places > 1) {
    doubt_ = fmt::format("unsure where it is: {} places on the map fit the scans", location.places);
  } else if (location.certainty == Certainty::kUnsure && !location.is_vague()) {
    doubt_ = "unsure where it is: the scans fit the map only in part";
  }
  vagueness_ = location.is_vague() ? location.spread : 0;
  return location.pose;
}

}  // namespace wayfield

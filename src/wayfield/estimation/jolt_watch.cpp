#include "wayfield/estimation/jolt_watch.hpp"

#include <utility>

#include "wayfield/estimation/hunt.hpp"

namespace wayfield {

JoltWatch::Change JoltWatch::watch(const TrackedSweep& tracked, const Sighting& sighting,
                                   const Hypothesis& best, const KnownGround& ground) {
  constexpr double kDrop = Hypothesis::kSuddenDrop;
  const double fit = best.fit();
  Change change = Change::kNone;
  if (jolt_) ++jolt_->sweeps;
  if (jolt_ && fit > std::max(jolt_->fit_before - kDrop / 2, Hunt::kLeastScore)) {
    jolt_.reset();
    change = Change::kEnded;
  }
  // Something that comes into range lowers the share that fits, but not the number.
  const double fitting = fit * static_cast<double>(sighting.points.size());
  const bool fewer_fit = fitting < (1 - kDrop) * std::exchange(fitting_before_, fitting);
  if (!jolt_ && fit < fit_before_ - kDrop && tracked.fit < tracked_fit_before_ - kDrop &&
      (fewer_fit ||
       ground.conflict(sighting.points, best.pose(), sighting.lidar) > Hypothesis::kUsualConflict / 4)) {
    jolt_ = {fit_before_, !tracked.matched && fit < Hunt::kLeastScore, tracked.broke ? kSweepsOfABump : 0};
    change = Change::kBegan;
  }
  fit_before_ = fit;
  tracked_fit_before_ = tracked.fit;
  return change;
}

void JoltWatch::doubt_start(bool totally) {
  jolt_ = {Hypothesis::kSureScore + Hypothesis::kSuddenDrop / 2, totally, kSweepsOfABump, true};
}

}  // namespace wayfield

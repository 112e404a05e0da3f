#include "wayfield/estimation/scan_tracker.hpp"

#include <utility>

#include "wayfield/core/motion.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield {
namespace {

constexpr double kKeyframeDistance = 0.3;  // m
constexpr double kKeyframeTurn = 0.25;     // rad
constexpr int kKeyframesPerMap = 20;
/// Fewer may all be on one passer-by.
constexpr std::size_t kPointsToCorrectWheels = 20;
constexpr double kLeastFit = 0.2;
/// A fit under this share of the usual one sends the tracker looking for a better.
constexpr double kSuspect = 0.85;
constexpr double kFitToOverruleWheels = 0.75;

/// `velocity` serves if the sweep has none.
TrackedSweep shaped(const Sweep& sweep, const Pose2& velocity) {
  TrackedSweep tracked{.beams = straightened(sweep, sweep.velocity.value_or(velocity))};
  tracked.shape = shape_of(tracked.beams, sweep.origin, sweep.odometry.has_value());
  return tracked;
}

bool needs_tracked_velocity(const Sweep& sweep) {
  return !sweep.velocity &&
         std::ranges::any_of(sweep.beams, [](const Beam& beam) { return beam.delay != 0; });
}

}  // namespace

TrackedSweep ScanTracker::track(const Sweep& sweep) {
  predictor_.expect(sweep);
  TrackedSweep tracked = shaped(sweep, predictor_.velocity());
  place(tracked);
  return tracked;
}

void ScanTracker::track(std::span<const Sweep> sweeps,
                        const std::function<void(const Sweep&, const TrackedSweep&)>& take) {
  constexpr std::size_t kBatch = 128;
  const auto shape_at = [&](std::size_t i) {
    return needs_tracked_velocity(sweeps[i]) ? std::nullopt : std::optional(shaped(sweeps[i], {}));
  };
  for (std::size_t first = 0; first < sweeps.size(); first += kBatch) {
    std::vector<std::optional<TrackedSweep>> ready(std::min(kBatch, sweeps.size() - first));
    // One thread does better to shape each sweep just as it needs it.
    if (thread_limit() > 1)
      parallel_for(static_cast<int>(ready.size()), [&](int i) { ready[i] = shape_at(first + i); });
    for (std::size_t i = 0; i < ready.size(); ++i) {
      const Sweep& sweep = sweeps[first + i];
      predictor_.expect(sweep);
      TrackedSweep tracked = ready[i] ? std::move(*ready[i]) : shaped(sweep, predictor_.velocity());
      place(tracked);
      take(sweep, tracked);
    }
  }
}

void ScanTracker::place(TrackedSweep& tracked) {
  ++sweeps_since_keyframe_;
  const SurfacePoints& points = tracked.shape.landmarks;
  const bool usable = tracked.shape.surfaces.size() >= kFewestPoints;
  Match found{composed(pose_, predictor_.likeliest().pose)};
  if (points.size() >= (predictor_.has_odometry() ? kPointsToCorrectWheels : kFewestPoints) &&
      !map_.empty()) {
    const Match best = predictor_.leaps() ? match_after_leap(points) : best_match(points);
    tracked.fit = best.fit;
    tracked.matched = best.fit >= kLeastFit;
    tracked.broke = usual_fit_ > 0.6 && points.size() >= 2 * kPointsToCorrectWheels &&
                    best.fit < (predictor_.follows_long_gap() ? 0.7 * usual_fit_ : kLeastFit / 2);
    if (tracked.matched) found = best;
    usual_fit_ += 0.1 * (best.fit - usual_fit_);
  }
  if (predictor_.leaps() && !tracked.matched) {
    tracked.broke = true;
    // The wheels' error now lies between the robot and all that it saw.
    if (memory_ == Memory::kRecent) map_ = next_map_ = {};
    keyframes_in_next_ = 0;
  }
  tracked.step = relative_to(pose_, found.pose);
  by_wheels_ = tracked.by_wheels =
      composed(by_wheels_, predictor_.has_odometry() ? predictor_.likeliest().pose : tracked.step);
  predictor_.settle(tracked.step, tracked.matched);
  pose_ = tracked.pose = found.pose;
  tracked.information = found.information;
  tracked.keyframe = usable && (map_.empty() || is_due_as_keyframe(tracked));
  tracked.matched |= usable && keyframes_ == 0;
  if (tracked.keyframe) remember(points);
}

/// Ground, grass and crowds can fit a wrong pose better than the right one, so a step has to fit better by
/// more, the less it was expected.
Match ScanTracker::best_match(const SurfacePoints& points) const {
  const bool believes_wheels = trust_ == Trust::kWary && predictor_.has_odometry();
  const Trust trust = predictor_.has_proven_odometry() || believes_wheels ? Trust::kWary : Trust::kEager;
  const auto match_from = [&](const Guess& step) {
    return match(map_, points, {composed(pose_, step.pose), step.position_error, step.heading_error}, trust);
  };
  const auto merit = [&](const Match& found) {
    return found.support - predictor_.surprise_at(relative_to(pose_, found.pose));
  };
  const Guess& expected = predictor_.likeliest();
  const Guess tightly{expected.pose, expected.position_error / 5, expected.heading_error / 5};
  // After scans were missed little of the view is shared, and a loose match can slide along a row of posts.
  const bool wheels_first =
      believes_wheels && (predictor_.follows_long_gap() || is_near(expected.pose, {}, 1e-3, 1e-3) ||
                          !is_near(expected.pose, {}, kKeyframeDistance, kKeyframeTurn));
  Match best = match_from(wheels_first ? tightly : expected);
  const auto consider = [&](const Guess& step) {
    // In a new view nothing fits well, and among clutter some wrong pose then fits best.
    const Match rival = match_from(step);
    if (merit(rival) > merit(best) &&
        (!believes_wheels || (rival.fit >= kFitToOverruleWheels && may_overrule_wheels(rival))))
      best = rival;
  };
  const auto consider_if_apart = [&](const Guess& step) {
    if (!is_near(composed(pose_, step.pose), best.pose, 0.04, 0.02)) consider(step);
  };
  const auto loosely = [&](const Pose2& step) {
    return Guess{step, 0.05 + 1.5 * expected.position_error, 0.05 + 1.5 * expected.heading_error};
  };
  if (!wheels_first) consider_if_apart(predictor_.coasting());
  if (best.fit - predictor_.surprise_at(relative_to(pose_, best.pose)) >= kSuspect * usual_fit_) return best;
  if (predictor_.has_odometry()) consider(wheels_first ? predictor_.coasting() : tightly);

  consider(loosely(expected.pose));
  if (!believes_wheels)
    consider_if_apart(
        {{-expected.pose.position, expected.pose.heading}, expected.position_error, expected.heading_error});
  consider_if_apart(loosely({}));
  for (const double turn : {0.1, -0.1, 0.2, -0.2, 0.35, -0.35, 0.5, -0.5}) {
    if (best.fit < kSuspect * usual_fit_)
      consider(loosely({expected.pose.position, expected.pose.heading + turn}));
  }
  return best;
}

/// So little may be left in view that any wall would outvote the wheels. But they may have been reset in the
/// gap, so they are doubted if the view is as it was.
Match ScanTracker::match_after_leap(const SurfacePoints& points) const {
  const Match stayed = match(map_, points, {pose_, 0.2, 0.1});
  if (stayed.fit >= kSuspect * usual_fit_ && stayed.information.worst_variance() < squared(0.05) &&
      may_overrule_wheels(stayed))
    return stayed;
  const Guess& step = predictor_.likeliest();
  const Match moved =
      match(map_, points, {composed(pose_, step.pose), step.position_error, step.heading_error});
  return moved.fit >= usual_fit_ / 2 ? moved : Match{};
}

/// One corner of a room fits any other, so after a gap a driving vehicle takes its heading from its wheels.
bool ScanTracker::may_overrule_wheels(const Match& rival) const {
  if (trust_ != Trust::kWary || !predictor_.follows_long_gap()) return true;
  const double turn = predictor_.likeliest().pose.heading;
  return std::abs(wrapped(rival.pose.heading - pose_.heading - turn)) < 0.15 + 0.1 * std::abs(turn);
}

bool ScanTracker::is_due_as_keyframe(const TrackedSweep& tracked) const {
  // A wary tracker has nothing to go by until it has seen things stay put.
  const bool settling = trust_ == Trust::kWary && keyframes_ < 5 && sweeps_since_keyframe_ >= 3;
  // A view that has changed is kept too, as after the robot was carried.
  const bool changed = tracked.shape.landmarks.size() >= kPointsToCorrectWheels &&
                       tracked.fit < std::max(0.6 * usual_fit_, kLeastFit);
  return !is_near(pose_, last_keyframe_, kKeyframeDistance, kKeyframeTurn) || changed || settling;
}

void ScanTracker::remember(const SurfacePoints& points) {
  ++keyframes_;
  sweeps_since_keyframe_ = 0;
  last_keyframe_ = pose_;
  map_.add(points, pose_);
  if (memory_ == Memory::kLasting) return;
  next_map_.add(points, pose_);
  if (++keyframes_in_next_ < kKeyframesPerMap) return;
  map_ = std::exchange(next_map_, {});
  keyframes_in_next_ = 0;
}

}  // namespace wayfield

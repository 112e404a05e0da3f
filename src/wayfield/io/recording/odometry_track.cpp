#include "wayfield/io/recording/odometry_track.hpp"

namespace wayfield {

void OdometryTrack::add(double time, const RosPose& pose, std::int64_t ordinal) {
  constexpr double kClockReset = 5;  // s
  constexpr std::size_t kMaxRuns = 256;
  if (offered_++ % stride_ != 0) return;
  if (runs_.empty() || (time < runs_.back().samples.back().time - kClockReset && runs_.size() < kMaxRuns)) {
    runs_.push_back({{}, ordinal});
  }
  const Sample sample{time,
                      {pose.position.x, pose.position.y},
                      {static_cast<float>(pose.x), static_cast<float>(pose.y), static_cast<float>(pose.z),
                       static_cast<float>(pose.w)}};
  runs_.back().samples.push_back(sample);
  runs_.back().last_ordinal = ordinal;
  const Sample& first = runs_.front().samples.front();
  moves_ |= sample.position != first.position || sample.quaternion != first.quaternion;
  if (++kept_ == kMaxPoses) thin_out();
}

void OdometryTrack::thin_out() {
  stride_ *= 2;
  kept_ = 0;
  for (Run& run : runs_) {
    const std::size_t count = (run.samples.size() + 1) / 2;
    for (std::size_t i = 0; i < count; ++i) run.samples[i] = run.samples[2 * i];
    run.samples.resize(count);
    kept_ += count;
  }
}

void OdometryTrack::finish(const Pose3& child_from_robot) {
  child_from_robot_ = child_from_robot;
  for (Run& run : runs_) {
    std::ranges::stable_sort(run.samples, {}, &Sample::time);
    run.samples.erase(std::ranges::unique(run.samples, {}, &Sample::time).begin(), run.samples.end());
  }
}

bool OdometryTrack::overlaps(double from, double to) const {
  return std::ranges::any_of(runs_, [&](const Run& run) {
    return run.samples.front().time <= to && run.samples.back().time >= from;
  });
}

std::optional<OdometryTrack::Motion> OdometryTrack::motion_at(double time, double from, double to,
                                                              std::int64_t ordinal) const {
  std::optional<Motion> motion;
  std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
  for (const Run& run : runs_) {
    const std::int64_t away = std::abs(ordinal - std::clamp(ordinal, run.first_ordinal, run.last_ordinal));
    if (away >= nearest) continue;
    if (const std::optional<Pose2> pose = pose_in(run, time)) {
      motion = {*pose, velocity_in(run, from, to)};
      nearest = away;
    }
  }
  return motion;
}

Pose2 OdometryTrack::robot_pose(const Sample& sample) const {
  const auto [x, y, z, w] = sample.quaternion;
  return (RosPose{{sample.position.x, sample.position.y, 0}, x, y, z, w}.frame() * child_from_robot_)
      .planar();
}

std::optional<Pose2> OdometryTrack::pose_in(const Run& run, double time) const {
  constexpr double kLongestGap = 2;       // s
  constexpr double kLongestReach = 0.05;  // s past either end
  const std::vector<Sample>& samples = run.samples;
  if (time < samples.front().time - kLongestReach || time > samples.back().time + kLongestReach)
    return std::nullopt;
  if (samples.size() == 1) return robot_pose(samples.front());

  const auto after =
      std::ranges::lower_bound(samples.begin() + 1, samples.end() - 1, time, {}, &Sample::time);
  const Sample& before = *(after - 1);
  const double gap = after->time - before.time;
  // Some bases publish only while they move.
  const bool stood = before.position == after->position && before.quaternion == after->quaternion;
  if (gap > kLongestGap && !stood && std::min(time - before.time, after->time - time) > 0)
    return std::nullopt;
  return interpolated(robot_pose(before), robot_pose(*after),
                      std::clamp((time - before.time) / gap, -2.5, 3.5));
}

std::optional<Pose2> OdometryTrack::velocity_in(const Run& run, double from, double to) const {
  // Over less, jitter in the stamps would show as speed.
  constexpr double kShortestSpan = 0.1;  // s
  const double widening = std::max(0.0, kShortestSpan - (to - from)) / 2;
  from = std::max(from - widening, run.samples.front().time);
  to = std::min(to + widening, run.samples.back().time);
  const std::optional<Pose2> start = pose_in(run, from);
  const std::optional<Pose2> end = pose_in(run, to);
  if (!start || !end || to - from < kShortestSpan / 10) return std::nullopt;
  const double turn = wrapped(end->heading - start->heading);
  // On an arc, the chord points the way that the robot faces halfway.
  const Vec2 chord = rotated(end->position - start->position, direction(-start->heading - turn / 2));
  return Pose2{chord / (to - from), turn / (to - from)};
}

}  // namespace wayfield

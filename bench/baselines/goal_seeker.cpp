#include "bench/baselines/goal_seeker.hpp"

namespace wayfield::bench {
namespace {

constexpr double kEchoSquare = 0.05;  // m
constexpr double kEchoLife = 2;       // s

}  // namespace

Decision GoalSeeker::step(const Senses& senses) {
  const Motion now{senses.fix->pose, senses.odometry.twist};
  if (senses.scan) remember(*senses.scan, now.pose);
  const std::vector<Vec2>& goals = mission_.goals;
  // Well within the tolerance, as the pose is not exact.
  if (distance(now.pose.position, goals[goals_reached_]) < 0.7 * mission_.goal_tolerance) ++goals_reached_;
  if (goals_reached_ == goals.size()) return {{}, DriverState::kArrived};
  command_ = command_toward(goals[goals_reached_], advanced(now, command_, vehicle_.limits, period()));
  return {command_};
}

std::vector<Vec2> GoalSeeker::echoes() const {
  std::vector<Vec2> points;
  points.reserve(last_echo_times_.size());
  for (const auto& [square, time] : last_echo_times_)
    points.push_back(kEchoSquare * centre_of({square.first, square.second}));
  return points;
}

double GoalSeeker::speed_toward(Vec2 goal, Vec2 from) const {
  return std::min(vehicle_.limits.max_speed,
                  std::sqrt(vehicle_.limits.max_acceleration * distance(from, goal)));
}

void GoalSeeker::remember(const Scan& scan, const Pose2& pose) {
  std::erase_if(last_echo_times_, [&](const auto& echo) { return echo.second < scan.time - kEchoLife; });
  for (std::size_t beam = 0; beam < scan.ranges.size(); ++beam) {
    if (!std::isfinite(scan.ranges[beam])) continue;
    const Vec2 echo = pose.position + scan.ranges[beam] * direction(pose.heading + scan.angle_of(beam));
    const Cell square = cell_at(echo / kEchoSquare);
    last_echo_times_[{square.x, square.y}] = scan.time;
  }
}

}  // namespace wayfield::bench

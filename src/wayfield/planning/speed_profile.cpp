#include "wayfield/planning/speed_profile.hpp"

namespace wayfield {
namespace {

/// From one pose to the next.
struct Step {
  double length = 0;
  double turn = 0;
  double curvature = 0;
  double gear = 0;  ///< 1 forward, -1 in reverse, 0 in a pivot.
  double acceleration = 0;
  double top_squared_speed = 0;
  double entry_squared_speed = 0;
  double least_piece = 0;  ///< Less than `length` if the step is long enough to be split for a faster middle.
};

/// The speed at which the turn rate can follow the change of curvature between two steps. It allows for the
/// vehicle being faster, and so sooner done, to either side.
double speed_for_change(const Step& before, const Step& after, double turn_acceleration) {
  const double bound = turn_acceleration * (before.least_piece + after.least_piece) / 2 /
                       std::abs(after.curvature - before.curvature);
  const double gain = std::sqrt(
      std::max(before.acceleration * before.least_piece, after.acceleration * after.least_piece) / 2);
  return (std::sqrt(squared(gain) + 4 * bound) - gain) / 2;
}

/// Turn acceleration is curvature * acceleration + (change of curvature per metre) * speed^2, and each term
/// gets half of the limit. The result has one more step, for the stop at the end.
std::vector<Step> steps_of(std::span<const Pose2> track, const MotionLimits& limits) {
  const double half_turn_acceleration = limits.max_turn_acceleration / 2;
  std::vector<Step> steps(track.size());
  for (std::size_t i = 0; i + 1 < track.size(); ++i) {
    Step& step = steps[i];
    const Vec2 move = track[i + 1].position - track[i].position;
    step.turn = wrapped(track[i + 1].heading - track[i].heading);
    step.length = norm(move);
    if (step.length == 0) continue;
    step.curvature = step.turn / step.length;
    // The gear can change only where the move turns back on the last one.
    const bool carries_on = i > 0 && dot(move, track[i].position - track[i - 1].position) > 0;
    step.gear = carries_on ? steps[i - 1].gear : std::copysign(1.0, dot(move, direction(track[i].heading)));
    const double radius = 1 / std::abs(step.curvature);
    step.acceleration = std::min(limits.max_acceleration, half_turn_acceleration * radius);
    step.top_squared_speed = squared(std::min(limits.max_speed, limits.max_turn_rate * radius));
    const double ramp = step.top_squared_speed / (2 * step.acceleration);
    step.least_piece = step.length > ramp ? ramp / 3 : step.length;
    if (!carries_on) continue;
    step.entry_squared_speed =
        std::min({steps[i - 1].top_squared_speed, step.top_squared_speed,
                  squared(speed_for_change(steps[i - 1], step, half_turn_acceleration))});
  }
  return steps;
}

void limit_acceleration(std::vector<Step>& steps) {
  const auto lower = [](double& speed, double other, const Step& step) {
    speed = std::min(speed, other + 2 * step.acceleration * step.length);
  };
  for (std::size_t i = 1; i < steps.size(); ++i) {
    lower(steps[i].entry_squared_speed, steps[i - 1].entry_squared_speed, steps[i - 1]);
  }
  for (std::size_t i = steps.size() - 1; i > 0; --i) {
    lower(steps[i - 1].entry_squared_speed, steps[i].entry_squared_speed, steps[i - 1]);
  }
}

/// In steps of a few degrees, speeding up and then slowing down.
void add_pivot(Path& path, double turn, const MotionLimits& limits) {
  constexpr double kTurnPerPoint = to_radians(15);
  const double angle = std::abs(turn);
  const double acceleration = limits.max_turn_acceleration;
  const double rate = std::min(limits.max_turn_rate, std::sqrt(angle * acceleration));
  const double ramp = squared(rate) / (2 * acceleration);
  const auto time_to = [&](double done) {
    return done <= ramp ? std::sqrt(2 * done / acceleration) : (done + ramp) / rate;
  };
  const PathPoint start = path.back();
  const int points = 1 + static_cast<int>(angle / kTurnPerPoint);
  for (int i = 1; i <= points; ++i) {
    const double done = angle * i / points;
    const double time =
        2 * done <= angle ? time_to(done) : 2 * time_to(angle / 2) - time_to(std::max(angle - done, 0.0));
    path.push_back({start.position, wrapped(start.heading + std::copysign(done, turn)), start.distance, 0, 0,
                    start.time + time});
  }
}

void add_step(Path& path, const Step& step, const Pose2& end, double exit_squared_speed) {
  const PathPoint start = path.back();
  const auto add = [&](double along, double squared_speed) {
    const PathPoint last = path.back();
    const double share = along / step.length;
    const double speed = std::sqrt(squared_speed);
    const double distance = start.distance + along;
    path.push_back({between(start.position, end.position, share), wrapped(start.heading + share * step.turn),
                    distance, step.curvature, step.gear * speed,
                    last.time + 2 * (distance - last.distance) / (std::abs(last.speed) + speed)});
  };
  const double entry = step.entry_squared_speed;
  const double peak =
      std::min(step.top_squared_speed, (entry + exit_squared_speed) / 2 + step.acceleration * step.length);
  const double speeding = (peak - entry) / (2 * step.acceleration);
  const double braking = (peak - exit_squared_speed) / (2 * step.acceleration);
  if (step.least_piece < step.length && peak > 1.1 * std::min(entry, exit_squared_speed)) {
    const double first = peak > entry ? std::max(speeding, step.least_piece) : 0;
    const double last = step.length - (peak > exit_squared_speed ? std::max(braking, step.least_piece) : 0);
    if (last - first >= step.least_piece) {
      if (first > 0) add(first, peak);
      if (last < step.length) add(last, peak);
    } else {
      const double top = std::clamp(speeding, step.least_piece, step.length - step.least_piece);
      add(top, std::min({peak, entry + 2 * step.acceleration * top,
                         exit_squared_speed + 2 * step.acceleration * (step.length - top)}));
    }
  } else if (entry == 0 && exit_squared_speed == 0) {
    add(step.length / 2, peak);
  }
  add(step.length, exit_squared_speed);
}

}  // namespace

Path time_track(std::span<const Pose2> track, const MotionLimits& limits) {
  std::vector<Step> steps = steps_of(track, limits);
  limit_acceleration(steps);

  Path path{{track.front().position, track.front().heading}};
  path.reserve(track.size() + 8);
  for (std::size_t i = 0; i + 1 < track.size(); ++i) {
    if (steps[i].length > 0) {
      add_step(path, steps[i], track[i + 1], steps[i + 1].entry_squared_speed);
    } else if (steps[i].turn != 0) {
      add_pivot(path, steps[i].turn, limits);
    }
    path.back().position = track[i + 1].position;
    path.back().heading = track[i + 1].heading;
  }
  return path;
}

}  // namespace wayfield

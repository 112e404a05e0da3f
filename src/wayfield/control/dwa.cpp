#include "wayfield/control/dwa.hpp"

#include "wayfield/control/margin_kernel.hpp"

namespace wayfield {
namespace {

constexpr double kHeadingWeight = 0.4;   // alpha
constexpr double kDistanceWeight = 0.5;  // beta
constexpr double kSpeedWeight = 0.3;     // gamma
constexpr int kSpeeds = 7;
constexpr int kTurnRates = 15;
/// A stop counts on this share of the base's limits, as odometry understates speed at times.
constexpr double kBrakingShare = 0.9;

struct Range {
  double low;
  double high;

  [[nodiscard]] double clamp(double value) const { return std::clamp(value, low, high); }
  [[nodiscard]] double at(int index, int count) const { return low + (high - low) * index / (count - 1); }
};

Range reachable(double value, double change, double limit) {
  return {std::clamp(value - change, -limit, limit), std::clamp(value + change, -limit, limit)};
}

}  // namespace

Pose2 StoppingPath::at(double share) const {
  const double half_turn = share * turn / 2;
  const double chord = share * length * (half_turn == 0 ? 1 : std::sin(half_turn) / half_turn);
  return {reached.position + chord * direction(reached.heading + half_turn), reached.heading + 2 * half_turn};
}

Dwa::Dwa(Footprint hull, const MotionLimits& limits, double period)
    : hull_(std::move(hull)), limits_(limits), period_(period) {}

DwaChoice Dwa::choose(Twist current, Twist wanted, std::span<const Hazard> hazards) const {
  const std::vector<Twist> commands = candidates(current, wanted);
  std::vector<StoppingPath> paths(commands.size());
  std::ranges::transform(commands, paths.begin(),
                         [&](Twist command) { return stopping_path(current, command); });
  const std::vector<float> margin = margins(paths, hazards);

  DwaChoice best{braking(current), false, margin.front()};
  double best_score = -kInfinity;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (margin[i] < 0) continue;
    const double value = score(commands[i], wanted, margin[i]);
    if (value <= best_score) continue;
    best_score = value;
    best = {commands[i], true, margin[i]};
  }
  return best;
}

std::vector<Twist> Dwa::candidates(Twist current, Twist wanted) const {
  Range speeds = reachable(current.speed, limits_.max_acceleration * period_, limits_.max_speed);
  const Range rates =
      reachable(current.turn_rate, limits_.max_turn_acceleration * period_, limits_.max_turn_rate);
  // Nothing faster than wanted and nothing in the other gear, where the window leaves a choice.
  speeds = {speeds.clamp(std::min(wanted.speed, 0.0)), speeds.clamp(std::max(wanted.speed, 0.0))};

  std::vector<Twist> commands{braking(current)};
  const int speed_count = speeds.low == speeds.high ? 1 : kSpeeds;
  for (int i = 0; i < speed_count; ++i) {
    const double speed = speeds.at(i, kSpeeds);
    commands.push_back({speed, rates.clamp(wanted.turn_rate)});
    for (int j = 0; j < kTurnRates; ++j) commands.push_back({speed, rates.at(j, kTurnRates)});
  }
  return commands;
}

double Dwa::braking_time(Twist twist) const {
  return std::max(std::abs(twist.speed) / limits_.max_acceleration,
                  std::abs(twist.turn_rate) / limits_.max_turn_acceleration) /
         kBrakingShare;
}

Twist Dwa::braking(Twist current) const {
  const double left = std::max(1 - period_ / (kBrakingShare * braking_time(current)), 0.0);
  return {left * current.speed, left * current.turn_rate};
}

StoppingPath Dwa::stopping_path(Twist current, Twist command) const {
  // The base ramps at its limit, and then holds.
  const auto travel = [&](double from, double to, double rate) {
    return to * period_ - (to - from) * std::min(std::abs(to - from) / rate, period_) / 2;
  };
  const double length = travel(current.speed, command.speed, limits_.max_acceleration);
  const double turn = travel(current.turn_rate, command.turn_rate, limits_.max_turn_acceleration);
  const double time = braking_time(command);
  const Vec2 along{1 - squared(turn) / 8, turn / 2};
  return {{length * along, turn}, time, command.speed * time / 2, command.turn_rate * time / 2};
}

int Dwa::intervals_for(std::span<const StoppingPath> paths) const {
  constexpr double kMostIntervals = 40;
  const double stride = std::max(hull_.inscribed_radius() / 2, 0.02);
  // A corner that swings out between two poses passes them by a fraction of this.
  const double swing = std::max(hull_.enclosing_radius() / 12, 0.02);
  double intervals = 1;
  for (const StoppingPath& path : paths) {
    const double swept = hull_.is_round() ? 0 : hull_.enclosing_radius() * std::abs(path.turn);
    intervals = std::max({intervals, std::abs(path.length) / stride, swept / swing});
  }
  return static_cast<int>(std::ceil(std::min(intervals, kMostIntervals)));
}

std::vector<float> Dwa::margins(std::span<const StoppingPath> paths, std::span<const Hazard> hazards) const {
  return least_margins({&hull_, paths, hazards, intervals_for(paths), period_, comfort()});
}

double Dwa::score(Twist command, Twist wanted, double margin) const {
  const double heading = -std::abs(command.turn_rate - wanted.turn_rate) / limits_.max_turn_rate;
  const double speed = -std::abs(command.speed - wanted.speed) / limits_.max_speed;
  // The window is narrow, so the terms are in units that one period can change by about as much.
  const double room =
      -squared(1 - margin / comfort()) * limits_.max_acceleration * period_ / limits_.max_speed;
  return kHeadingWeight * heading + kDistanceWeight * room + kSpeedWeight * speed;
}

double Dwa::reach(Twist current) const {
  const Twist fastest{
      std::min(std::abs(current.speed) + limits_.max_acceleration * period_, limits_.max_speed),
      std::abs(current.turn_rate) + limits_.max_turn_acceleration * period_};
  return fastest.speed * (period_ + braking_time(fastest) / 2) + hull_.enclosing_radius();
}

}  // namespace wayfield

#include "bench/baselines/goal_seeker.hpp"
#include "bench/baselines/plain_drivers.hpp"
#include "bench/baselines/scalar_dwa.hpp"

namespace wayfield::bench {
namespace {

/// It admits commands as Dwa does. But Dwa's score leaves it to a route to lead round an obstacle, so this
/// has the classic score, which looks ahead for itself.
class DwaOnlyDriver final : public GoalSeeker {
 public:
  explicit DwaOnlyDriver(const Scenario& scenario) : GoalSeeker(scenario), dwa_(dwa_for(scenario.vehicle)) {}

 private:
  static constexpr double kHorizon = 0.8;  // s
  static constexpr double kHeadingWeight = 0.4;
  static constexpr double kDistanceWeight = 0.5;
  static constexpr double kSpeedWeight = 0.3;
  /// More free way than this along an arc earns nothing.
  static constexpr double kFarEnough = 2.5;  // m

  Twist command_toward(Vec2 goal, const Motion& next) override {
    const std::vector<Hazard> hazards = hazards_about(next.pose);
    const Vec2 target = relative_to(next.pose, {goal}).position;
    const std::vector<Twist> commands = dwa_.candidates(next.twist, {speed_toward(target, {}), 0});
    const std::vector<float> margins = dwa_.margins(stopping_paths(dwa_, next.twist, commands), hazards);
    const std::vector<double> free = free_shares(commands, std::min(kFarEnough, norm(target)), hazards);
    Twist best = dwa_.braking(next.twist);
    double best_score = -kInfinity;
    for (std::size_t i = 0; i < commands.size(); ++i) {
      const auto [speed, turn_rate] = commands[i];
      // It looks no further than halfway to the goal, past which every heading would be wrong.
      const double horizon = std::min(kHorizon, norm(target) / (2 * vehicle().limits.max_speed));
      const Pose2 end = StoppingPath{{}, 0, speed * horizon, turn_rate * kHorizon}.at(1);
      const double facing = 1 - std::abs(heading_of(relative_to(end, {target}).position)) / kPi;
      const double score = kHeadingWeight * facing + kDistanceWeight * free[i] +
                           kSpeedWeight * speed / vehicle().limits.max_speed;
      if (margins[i] < 0 || score <= best_score) continue;
      best_score = score;
      best = commands[i];
    }
    return best;
  }

  /// A vehicle that is already too near something may get no nearer.
  [[nodiscard]] std::vector<Hazard> hazards_about(const Pose2& pose) const {
    const Footprint& hull = vehicle().footprint;
    std::vector<Hazard> hazards;
    for (const Vec2 echo : echoes()) {
      if (distance(echo, pose.position) > kFarEnough + hull.enclosing_radius() + vehicle().clearance)
        continue;
      const Vec2 point = relative_to(pose, {echo}).position;
      hazards.push_back({point, std::min(vehicle().clearance, hull.distance_to(point) - 0.005)});
    }
    return hazards;
  }

  /// For each command, how much of `length` metres along its arc is free.
  [[nodiscard]] std::vector<double> free_shares(std::span<const Twist> commands, double length,
                                                std::span<const Hazard> hazards) const {
    constexpr int kSteps = 10;
    constexpr double kCrawl =
        0.3;  // m/s; a slower arc is judged as if at this speed, and not as a tight circle
    std::vector<double> shares(commands.size(), 1);
    std::vector<StoppingPath> poses(commands.size());
    for (int step = kSteps; step > 0; --step) {
      const double along = length * step / kSteps;
      std::ranges::transform(commands, poses.begin(), [&](Twist command) {
        return StoppingPath{
            StoppingPath{{}, 0, along, along * command.turn_rate / std::max(command.speed, kCrawl)}.at(1)};
      });
      const std::vector<float> margins = dwa_.margins(poses, hazards);
      for (std::size_t i = 0; i < commands.size(); ++i) {
        if (margins[i] < 0) shares[i] = (step - 1.0) / kSteps;
      }
    }
    return shares;
  }

  Dwa dwa_;
};

}  // namespace

std::unique_ptr<VehicleSoftware> dwa_only_driver(const Scenario& scenario) {
  return std::make_unique<DwaOnlyDriver>(scenario);
}

}  // namespace wayfield::bench

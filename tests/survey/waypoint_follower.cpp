#include "survey/waypoint_follower.hpp"

namespace wayfield {
namespace {

/// Park, Deyst and How's L1 guidance, with ArduPilot's period and damping. Returns m/s^2 to the left.
double l1_acceleration(Segment leg, Vec2 position, Vec2 velocity) {
  constexpr double kPeriod = 17;
  constexpr double kDamping = 0.75;
  const double reach = kDamping * kPeriod / kPi * norm(velocity);
  const Vec2 along = unit(leg.to - leg.from);
  const Vec2 offset = position - leg.from;
  const bool is_far_behind = norm(offset) > reach && dot(unit(offset), along) < -0.7071;
  const double capture = std::asin(std::clamp(-cross(along, offset) / reach, -0.7071, 0.7071));
  const double error =
      is_far_behind ? angle_between(velocity, -offset) : angle_between(velocity, along) + capture;
  return 4 * squared(kDamping) * squared_norm(velocity) / reach *
         std::sin(std::clamp(error, -kPi / 2, kPi / 2));
}

constexpr double kNpfgPeriod = 10;
constexpr double kNpfgDamping = 0.7;

/// Stastny and Siegwart's guidance, as PX4 flies a line.
double npfg_acceleration(Segment leg, Vec2 position, Vec2 velocity, Vec2 wind) {
  const Vec2 along = unit(leg.to - leg.from);
  const double error = cross(along, position - leg.from);
  const double share = std::min(1.0, std::abs(error) / (norm(velocity) * kNpfgPeriod * kNpfgDamping));
  const double look_ahead = kPi / 2 * squared(share - 1);
  const Vec2 bearing =
      std::sin(look_ahead) * along - std::copysign(std::cos(look_ahead), error) * left_of(along);
  const Vec2 air = velocity - wind;
  const double crosswind = cross(bearing, wind);
  const Vec2 wanted =
      std::sqrt(squared_norm(air) - squared(crosswind)) * bearing - crosswind * left_of(bearing);
  return 4 * kPi * kNpfgDamping / kNpfgPeriod * norm(air) *
         std::sin(std::clamp(angle_between(air, wanted), -kPi / 2, kPi / 2));
}

class Follower {
 public:
  Follower(Autopilot autopilot, const Aircraft& aircraft, Vec2 wind, FlownState start)
      : autopilot_(autopilot), aircraft_(aircraft), wind_(wind), state_(start), from_(start) {}

  Flown fly(std::span<const MissionItem> items) {
    for (const MissionItem& item : items) {
      if (item.command == MissionCommand::kTriggerDistance) {
        trigger_distance_ = item.params[0];
        state_.camera = trigger_distance_ > 0;
        if (item.params[2] == 1) flown_.pictures.push_back(state_);
      } else if (item.command == MissionCommand::kTakeoff) {
        // It holds the launch heading, and is done at its height wherever it then is.
        while (state_.altitude < item.altitude) step(0, item.altitude + 1);
        from_ = state_;
      } else if (item.position && !fly_to(item)) {
        return flown_;
      }
    }
    flown_.finished = true;
    return flown_;
  }

 private:
  [[nodiscard]] Vec2 velocity() const { return aircraft_.airspeed * direction(state_.heading) + wind_; }

  [[nodiscard]] double acceptance_of(const MissionItem& item) const {
    if (item.command == MissionCommand::kLand) return 0;
    if (autopilot_ == Autopilot::kPx4)
      return std::max(10.0, 0.32 * norm(velocity()) * kNpfgPeriod * kNpfgDamping);
    return item.params[1] >= 1 ? std::floor(item.params[1]) : 20;
  }

  bool fly_to(const MissionItem& item) {
    const Segment leg{from_.position, *item.position};
    const double length = distance(leg.from, leg.to);
    for (double time = 0; length > 0; time += kFollowerStep) {
      const double left = distance(state_.position, leg.to);
      const double acceptance = acceptance_of(item);
      const bool is_there = left <= acceptance || dot(state_.position - leg.to, leg.to - leg.from) >= 0;
      // PX4 would circle here until it had the height (NAV_FW_ALT_RAD), which no plan should need.
      if (is_there && autopilot_ == Autopilot::kPx4 && std::abs(state_.altitude - item.altitude) > 10)
        return false;
      if (is_there) break;
      if (time > 120 + length) return false;
      const double share = std::clamp(1 - (left - acceptance) / std::max(length - acceptance, 1.0), 0.0, 1.0);
      step(autopilot_ == Autopilot::kPx4 ? npfg_acceleration(leg, state_.position, velocity(), wind_)
                                         : l1_acceleration(leg, state_.position, velocity()),
           std::lerp(from_.altitude, item.altitude, share));
    }
    from_ = {.position = leg.to, .altitude = item.altitude};
    return true;
  }

  void step(double acceleration, double altitude) {
    const double bank =
        std::clamp(std::atan(acceleration / kGravity), -aircraft_.max_bank, aircraft_.max_bank);
    state_.bank += (bank - state_.bank) * (1 - std::exp(-kFollowerStep / aircraft_.roll_time_constant));
    state_.heading += kFollowerStep * kGravity * std::tan(state_.bank) / aircraft_.airspeed;
    state_.position = state_.position + kFollowerStep * velocity();
    state_.altitude += std::clamp(altitude - state_.altitude, -kFollowerStep * aircraft_.max_sink_rate,
                                  kFollowerStep * aircraft_.max_climb_rate);
    flown_.states.push_back(state_);
    if (state_.camera && distance(state_.position, flown_.pictures.back().position) >= trigger_distance_)
      flown_.pictures.push_back(state_);
  }

  Autopilot autopilot_;
  const Aircraft& aircraft_;
  Vec2 wind_;
  FlownState state_;
  FlownState from_;
  double trigger_distance_ = 0;
  Flown flown_;
};

}  // namespace

Flown follow(std::span<const MissionItem> items, Autopilot autopilot, const Aircraft& aircraft, Vec2 wind,
             FlownState start) {
  return Follower(autopilot, aircraft, wind, start).fly(items);
}

}  // namespace wayfield

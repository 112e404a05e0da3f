#include "wayfield/survey/autopilot.hpp"

#include "wayfield/core/wind.hpp"

namespace wayfield {
namespace {

struct Tuning {
  double period;  ///< s
  double damping;

  /// m/s^2 to the left, to turn `velocity` towards `wanted`. Both autopilots come to this gain.
  [[nodiscard]] double pull(Vec2 velocity, Vec2 wanted) const {
    const double sine = cross(unit(velocity), unit(wanted));
    return 4 * kPi * damping / period * norm(velocity) *
           (dot(velocity, wanted) < 0 ? std::copysign(1, sine) : sine);
  }
};

constexpr Tuning kNpfg{10, 0.7};  // NPFG_PERIOD and NPFG_DAMPING
constexpr Tuning kL1{17, 0.75};   // NAVL1_PERIOD and NAVL1_DAMPING

}  // namespace

int default_item_limit(Autopilot autopilot) { return autopilot == Autopilot::kPx4 ? 500 : 649; }

double least_acceptance(Autopilot autopilot, const Aircraft& aircraft, double ground_speed) {
  if (aircraft.hovers) return 2;
  // ArduPilot takes the item's radius, in whole metres. A PX4 fixed wing ignores it.
  if (autopilot == Autopilot::kArduPilot) return 1;
  constexpr double kSwitchTime = 0.32 * kNpfg.period * kNpfg.damping;  // NPFG_SW_DST_MLT
  constexpr double kLeastRadius = 10;                                  // NAV_ACC_RAD
  return std::max(kLeastRadius, kSwitchTime * ground_speed);
}

double guidance_lag(Autopilot autopilot) {
  const Tuning tuning = autopilot == Autopilot::kPx4 ? kNpfg : kL1;
  return tuning.period / (2 * kPi * tuning.damping);
}

double steering(Autopilot autopilot, Vec2 offset, Vec2 along, Vec2 velocity, Vec2 wind) {
  const double to_left = cross(along, offset);
  if (autopilot == Autopilot::kPx4) {
    const double nearness =
        std::max(0.0, 1 - std::abs(to_left) / (kNpfg.period * kNpfg.damping * norm(velocity)));
    const Vec2 course = rotated(along, direction(-std::copysign(kPi / 2 * (1 - squared(nearness)), to_left)));
    return kNpfg.pull(velocity - wind, ground_speed(course, distance(velocity, wind), wind) * course - wind);
  }
  constexpr double kSteepestCapture = std::numbers::sqrt2 / 2;
  const double look_ahead = kL1.period * kL1.damping / kPi * norm(velocity);
  if (norm(offset) > look_ahead && dot(unit(offset), along) < -kSteepestCapture)
    return kL1.pull(velocity, -offset);
  const double sine = std::clamp(-to_left / look_ahead, -kSteepestCapture, kSteepestCapture);
  return kL1.pull(velocity, rotated(along, {std::sqrt(1 - squared(sine)), sine}));
}

double default_buffer(const Aircraft& aircraft, Vec2 wind) {
  if (aircraft.hovers) return 10;
  const double fastest = aircraft.airspeed + norm(wind);
  return std::ceil(std::max(2.5 * fastest, 0.6 * aircraft.turn_radius() * fastest / aircraft.airspeed));
}

}  // namespace wayfield

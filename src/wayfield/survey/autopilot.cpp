#include "wayfield/survey/autopilot.hpp"

namespace wayfield {

int default_item_limit(Autopilot autopilot) { return autopilot == Autopilot::kPx4 ? 500 : 649; }

double least_acceptance(Autopilot autopilot, const Aircraft& aircraft, double ground_speed) {
  if (aircraft.hovers) return 2;
  // ArduPilot takes the item's radius, in whole metres. A PX4 fixed wing ignores it.
  if (autopilot == Autopilot::kArduPilot) return 1;
  constexpr double kSwitchTime = 0.32 * 10 * 0.7;  // NPFG_SW_DST_MLT, NPFG_PERIOD and NPFG_DAMPING
  constexpr double kLeastRadius = 10;              // NAV_ACC_RAD
  return std::max(kLeastRadius, kSwitchTime * ground_speed);
}

double guidance_lag(Autopilot autopilot) {
  const auto lag_of = [](double period, double damping) { return period / (2 * kPi * damping); };
  return autopilot == Autopilot::kPx4 ? lag_of(10, 0.7) : lag_of(17, 0.75);
}

double default_buffer(const Aircraft& aircraft, Vec2 wind) {
  if (aircraft.hovers) return 10;
  const double fastest = aircraft.airspeed + norm(wind);
  return std::ceil(std::max(2.5 * fastest, 0.6 * aircraft.turn_radius() * fastest / aircraft.airspeed));
}

}  // namespace wayfield

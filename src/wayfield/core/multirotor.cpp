#include "wayfield/core/multirotor.hpp"

#include <fmt/core.h>

#include <numbers>
#include <utility>

#include "wayfield/core/built_in.hpp"

namespace wayfield {
namespace {

constexpr double kFastest = 200;  // m/s

/// docs/formats.md gives the source of each figure.
std::vector<Multirotor> all_built_in() {
  return {{.name = "crazyflie",
           .radius = 0.07,
           .clearance = 0.05,
           .limits = {.max_speed = 1, .max_acceleration = 2, .max_climb_rate = 0.7, .max_sink_rate = 0.5},
           .airframe = Airframe{.mass = 0.029,
                                .rotor_diameter = 0.047,
                                .drag_area = 0.003,
                                .efficiency = 0.319,
                                .blade_loss = 1,
                                .electronics_power = 0.3},
           .battery = 0.925 * kJoulesPerWattHour,
           .drift = {.spread = 0.03, .time = 0.5}},
          {.name = "m100",
           .radius = 0.5,
           .clearance = 1,
           .limits = {.max_speed = 12, .max_acceleration = 2, .max_climb_rate = 3, .max_sink_rate = 2},
           .airframe = Airframe{.mass = 3.715,
                                .rotor_diameter = 0.33,
                                .drag_area = 0.105,
                                .efficiency = 0.95,
                                .blade_loss = 0.77,
                                .electronics_power = 15},
           .battery = 99.9 * kJoulesPerWattHour,
           .drift = {.spread = 0.8, .time = 3}}};
}

/// The argument from 0 to `top` at which a function with one dip is least, by golden sections.
template <typename Cost>
double cheapest_up_to(double top, const Cost& cost) {
  constexpr double kTolerance = 1e-4;
  constexpr double kSection = 2 - std::numbers::phi;
  if (cost(top) <= cost((1 - kTolerance) * top)) return top;
  double near_end = 0;
  double far_end = top;
  double best = kSection * top;
  double least = cost(best);
  while (std::abs(far_end - near_end) > kTolerance * best) {
    const double probe = best + kSection * (far_end - best);
    if (const double value = cost(probe); value < least) {
      near_end = std::exchange(best, probe);
      least = value;
    } else {
      far_end = std::exchange(near_end, probe);
    }
  }
  return best;
}

/// Rotors are sold in inches and batteries in mAh. Taken as they stand, either would promise too long a
/// flight.
void require_own_units(const Multirotor& vehicle, const Airframe& airframe) {
  constexpr double kMostWattHoursPerKilogram = 1000;  // Several times what any battery holds.
  if (vehicle.radius > 0 && airframe.rotor_diameter > std::max(2 * vehicle.radius, 1.0)) {
    throw InputError(
        fmt::format("rotor_diameter is {} m, which does not fit in a radius of {} m; give metres, not inches",
                    airframe.rotor_diameter, vehicle.radius));
  }
  const double watt_hours = vehicle.battery.value_or(0) / kJoulesPerWattHour;
  if (airframe.mass > 0 && watt_hours > kMostWattHoursPerKilogram * airframe.mass) {
    throw InputError(fmt::format(
        "a battery of {:g} Wh is too much for a mass of {} kg; give volts times amp-hours, not mAh",
        watt_hours, airframe.mass));
  }
}

}  // namespace

void Multirotor::validate() const {
  require_within("radius", radius, 0, 10'000);
  require_within("clearance", clearance, 0, 10'000);
  if (cruise_speed) require_within("airspeed", *cruise_speed, 0.01, kFastest);
  require_within("max_airspeed", limits.max_speed, 0.01, 2 * kFastest);
  require_within("max_acceleration", limits.max_acceleration, 0.01, 100);
  require_within("max_climb_rate", limits.max_climb_rate, 0.01, kFastest);
  require_within("max_sink_rate", limits.max_sink_rate, 0.01, kFastest);
  if (airframe) {
    require_own_units(*this, *airframe);
    airframe->validate();
  }
  if (battery) require_positive("the battery's energy", *battery);
  require_within("reserve", reserve, 0, 0.99);
  require_within("drift", drift.spread, 0, 100);
  require_within("drift_time", drift.time, 0.01, 1000);
}

Multirotor round_multirotor(double radius) {
  require_not_negative("radius", radius);
  return {.name = "round", .radius = radius};
}

double best_speed(const Multirotor& vehicle, double rise) {
  // Round-off may put top_speed just above max_speed.
  const double top = std::min(
      {vehicle.limits.top_speed(rise), vehicle.limits.max_speed, vehicle.cruise_speed.value_or(kInfinity)});
  if (!vehicle.airframe) return top;
  const Vec3 along{std::sqrt(std::max(1 - squared(rise), 0.0)), 0, rise};
  return cheapest_up_to(top, [&](double speed) { return power(*vehicle.airframe, speed * along) / speed; });
}

std::vector<std::string> built_in_multirotor_names() { return names_of(all_built_in()); }

Multirotor built_in_multirotor(std::string_view name) {
  return built_in_called(name, "multirotor", all_built_in());
}

}  // namespace wayfield

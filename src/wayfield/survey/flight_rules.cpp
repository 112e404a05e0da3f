#include "wayfield/survey/flight_rules.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/core/wind.hpp"

namespace wayfield {

double FlightRules::speed_along(Vec2 course) const { return ground_speed(course, aircraft.airspeed, wind); }

double FlightRules::lead_in_along(Vec2 course) const {
  if (lead_in) return *lead_in;
  if (aircraft.hovers) return squared(speed_along(course)) / (2 * aircraft.max_acceleration);
  // Three time constants take out 95% of the bank, and the autopilot needs a while more to settle on the
  // line.
  constexpr double kSettling = 2;  // s
  return (3 * aircraft.roll_time_constant + kSettling) * speed_along(course);
}

void FlightRules::validate() const {
  aircraft.validate();
  require_finite("the wind's speed", norm(wind));
  if (norm(wind) >= aircraft.airspeed * (1 - 1e-9)) {
    throw InputError(fmt::format("the wind is {:.4g} m/s, but must be slower than the airspeed of {:.4g} m/s",
                                 norm(wind), aircraft.airspeed));
  }
  if (lead_in) require_within("the lead-in", *lead_in, 0, 10'000);
}

Manoeuvre straight_flight(const FlightRules& rules, Segment line) {
  const double course = heading_of(line.to - line.from);
  const double speed = rules.speed_along(direction(course));
  const double duration = distance(line.from, line.to) / speed;
  // A multirotor leans into the wind, and keeps its nose along the track.
  if (rules.aircraft.hovers) return {.start = {line.from, course}, .duration = duration, .airspeed = speed};
  return {.start = {line.from, course + crab_angle(direction(course), rules.aircraft.airspeed, rules.wind)},
          .duration = duration,
          .airspeed = rules.aircraft.airspeed,
          .wind = rules.wind};
}

Gate entry_of(const FlightRules& rules, Segment line) {
  const Vec2 course = unit(line.to - line.from);
  return {line.from - rules.lead_in_along(course) * course, heading_of(course)};
}

Gate exit_of(Segment line) { return {line.to, heading_of(line.to - line.from)}; }

FlightPath flight_along(const FlightRules& rules, Segment line) {
  FlightPath path;
  const Vec2 entry = entry_of(rules, line).position;
  if (distance(entry, line.from) > 1e-3) path.push_back(straight_flight(rules, {entry, line.from}));
  path.push_back(straight_flight(rules, line));
  path.back().camera = true;
  return path;
}

}  // namespace wayfield

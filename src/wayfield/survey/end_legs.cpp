#include "wayfield/survey/end_legs.hpp"

#include "wayfield/survey/mission_items.hpp"
#include "wayfield/survey/open_sky.hpp"

namespace wayfield {
namespace {

bool is_in_buffer(const SurveySetting& setting, Vec2 place) {
  return !setting.rules.airspace.allows(Segment{place, place});
}

/// The far end of the shortest leg that `will_do`, along `course` or else any. It keeps half the room that it
/// starts with.
template <typename WillDo>
std::optional<Gate> end_of_leg(const SurveySetting& setting, Vec2 from, std::optional<double> course,
                               const WillDo& will_do) {
  constexpr int kCourses = 36;
  constexpr int kSteps = 400;
  const Airspace& limits = setting.limits;
  const double buffer = setting.rules.airspace.buffer();
  const Airspace corridor(limits.zones(), limits.fence(),
                          std::clamp(limits.clearance_at(from) / 2, 0.0, buffer));
  const double step = std::max(1.0, (buffer + setting.rules.aircraft.turn_radius()) / 20);
  for (int i = 1; i <= kSteps; ++i) {
    for (int turn = 0; turn < (course ? 1 : kCourses); ++turn) {
      const double heading = course.value_or(2 * kPi * turn / kCourses);
      const Gate end{from + i * step * direction(heading), heading};
      if (will_do(end) && corridor.allows(Segment{from, end.position})) return end;
    }
  }
  return {};
}

/// `turn` is turn_from or turn_into.
bool has_room(const SurveySetting& setting, const Gate& gate, decltype(turn_from) turn) {
  const FlightRules& rules = setting.rules;
  if (rules.aircraft.hovers) return rules.airspace.clearance_at(gate.position) > rules.airspace.buffer() + 2;
  return rules.airspace.allows(turn(rules, gate, kPi)) || rules.airspace.allows(turn(rules, gate, -kPi));
}

}  // namespace

void extend_takeoff(const SurveySetting& setting, FlightEnd& takeoff) {
  const Aircraft& aircraft = setting.rules.aircraft;
  const Vec2 from = takeoff.gate.position;
  const auto altitude_at = [&](Vec2 place) {
    if (aircraft.hovers) return takeoff.altitude;
    // A little more, for rounding.
    return std::max(takeoff.altitude, setting.ground_at(place) + setting.safe_height() + 1e-6);
  };
  if (!is_in_buffer(setting, from) && altitude_at(from) < takeoff.altitude + 1e-3) return;
  const auto leg_to = [&](const Gate& end) { return straight_flight(setting.rules, {from, end.position}); };
  const std::optional<Gate> end = end_of_leg(setting, from, takeoff.gate.course, [&](const Gate& gate) {
    return has_room(setting, gate, turn_from) && setting.known_ground_at(gate.position) &&
           altitude_at(gate.position) - takeoff.altitude <= aircraft.max_climb_rate * leg_to(gate).duration;
  });
  if (!end) return;
  const Manoeuvre leg = leg_to(*end);
  const double altitude = altitude_at(end->position);
  add_flight(takeoff.track, setting, std::array{leg}, {{{0, takeoff.altitude}, {leg.duration, altitude}}});
  takeoff.gate.position = end->position;
  takeoff.altitude = altitude;
  // A multirotor's route has a waypoint of its own at the gate.
  if (!aircraft.hovers) takeoff.items.push_back(item_at(MissionCommand::kWaypoint, end->position, altitude));
}

void extend_landing(const SurveySetting& setting, FlightEnd& landing) {
  const Vec2 to = landing.gate.position;
  if (!is_in_buffer(setting, to)) return;
  const bool hovers = setting.rules.aircraft.hovers;
  const bool is_free = hovers || landing.track.back().position == to;
  const auto facing_back = [](const Gate& gate) { return Gate{gate.position, wrapped(*gate.course + kPi)}; };
  const std::optional<Gate> start =
      end_of_leg(setting, to, is_free ? std::nullopt : facing_back(landing.gate).course,
                 [&](const Gate& gate) { return has_room(setting, facing_back(gate), turn_into); });
  if (!start) return;
  const Manoeuvre leg = straight_flight(setting.rules, {start->position, to});
  std::vector<FlightPoint> track;
  add_flight(track, setting, std::array{leg}, {{{0, landing.altitude}, {leg.duration, landing.altitude}}});
  add_rest_of(track, landing.track);
  landing.track = std::move(track);
  landing.gate = hovers ? Gate{start->position} : facing_back(*start);
  if (!hovers)
    landing.items.insert(landing.items.begin(),
                         item_at(MissionCommand::kWaypoint, start->position, landing.altitude));
}

}  // namespace wayfield

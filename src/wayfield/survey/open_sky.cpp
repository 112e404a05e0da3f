#include "wayfield/survey/open_sky.hpp"

#include "wayfield/core/wind.hpp"
#include "wayfield/planning/dubins.hpp"

namespace wayfield {
namespace {

Pose2 pose_at(const FlightRules& rules, Vec2 position, double course) {
  if (rules.wind == Vec2{}) return {position, course};
  return {position, course + crab_angle(direction(course), rules.aircraft.airspeed, rules.wind)};
}

/// One query if both gates have a course, and else a fan of them about the straight line.
template <typename Visit>
void for_each_query(const FlightRules& rules, const Gate& from, const Gate& to, Visit visit) {
  constexpr std::array kFan{0.0, 0.15, -0.15, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.4, -2.4, kPi};
  const bool is_fixed = from.course && to.course;
  const double bearing = is_fixed ? 0 : heading_of(to.position - from.position);
  for (const double swing : kFan) {
    visit(DubinsQuery{pose_at(rules, from.position, from.course.value_or(bearing + swing)),
                      pose_at(rules, to.position, to.course.value_or(bearing - swing)),
                      rules.aircraft.turn_radius(), rules.wind / rules.aircraft.airspeed});
    if (is_fixed) return;
  }
}

/// A multirotor flies straight, and loses time at each corner: all of a stop and a start, if it turns back.
FlightPath hovering_way(const FlightRules& rules, const Gate& from, const Gate& to) {
  FlightPath path;
  const auto turn = [&](Vec2 corner, std::optional<double> before, std::optional<double> after) {
    if (!before || !after) return;
    const double angle = wrapped(*after - *before);
    const double pause =
        rules.aircraft.airspeed / rules.aircraft.max_acceleration * std::sin(std::abs(angle) / 2);
    if (pause > 1e-3)
      path.push_back({.start = {corner, *before}, .duration = pause, .turn_rate = angle / pause});
  };
  if (distance(from.position, to.position) < 1e-6) {
    turn(from.position, from.course, to.course);
    return path;
  }
  const Manoeuvre straight = straight_flight(rules, {from.position, to.position});
  turn(from.position, from.course, straight.start.heading);
  path.push_back(straight);
  turn(to.position, straight.start.heading, to.course);
  return path;
}

}  // namespace

double open_sky_time(const FlightRules& rules, const Gate& from, const Gate& to) {
  if (rules.aircraft.hovers) return duration_of(hovering_way(rules, from, to));
  double least = kInfinity;
  for_each_query(rules, from, to,
                 [&](const DubinsQuery& query) { least = std::min(least, shortest_dubins(query).length()); });
  return least / rules.aircraft.airspeed;
}

double guessed_time(const FlightRules& rules, const Gate& from, const Gate& to) {
  if (rules.airspace.is_open() || rules.aircraft.hovers) return open_sky_time(rules, from, to);
  constexpr double kDetour = 4;  // radii
  double least = kInfinity;
  for_each_query(rules, from, to, [&](const DubinsQuery& query) {
    const DubinsPath path = shortest_dubins(query);
    if (path.length() >= least) return;
    const bool is_clear = rules.airspace.allows(flown(path, query, rules.aircraft.airspeed));
    least = std::min(least, path.length() + (is_clear ? 0 : kDetour * query.radius));
  });
  return least / rules.aircraft.airspeed;
}

std::optional<FlightPath> direct_way(const FlightRules& rules, const Gate& from, const Gate& to) {
  if (rules.aircraft.hovers) {
    const FlightPath path = hovering_way(rules, from, to);
    return rules.airspace.allows(path) ? std::optional(path) : std::nullopt;
  }
  std::optional<FlightPath> best;
  double limit = kInfinity;
  for_each_query(rules, from, to, [&](const DubinsQuery& query) {
    const auto take = [&](const std::optional<DubinsPath>& path) {
      if (!path || path->length() >= limit) return false;
      FlightPath pieces = flown(*path, query, rules.aircraft.airspeed);
      if (!rules.airspace.allows(pieces)) return false;
      best = std::move(pieces);
      limit = path->length();
      return true;
    };
    if (rules.turns == TurnStyle::kAugmented && take(augmented_dubins(query))) return;
    const DubinsPath shortest = shortest_dubins(query);
    if (take(shortest) || rules.airspace.is_open()) return;
    for (const DubinsWord word : kClassicWords) {
      if (word != shortest.word) take(dubins_path(word, query, limit));
    }
  });
  return best;
}

Manoeuvre turn_from(const FlightRules& rules, const Gate& gate, double angle) {
  const double rate = rules.aircraft.airspeed / rules.aircraft.turn_radius();
  return {.start = pose_at(rules, gate.position, *gate.course),
          .duration = std::abs(angle) / rate,
          .airspeed = rules.aircraft.airspeed,
          .turn_rate = std::copysign(rate, angle),
          .wind = rules.wind};
}

Manoeuvre turn_into(const FlightRules& rules, const Gate& gate, double angle) {
  Manoeuvre turn = turn_from(rules, gate, angle);
  turn.start = turn.at(-turn.duration);
  return turn;
}

}  // namespace wayfield

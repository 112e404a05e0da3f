#include "wayfield/survey/sweep_costs.hpp"

#include <set>

#include "wayfield/core/wind.hpp"
#include "wayfield/survey/open_sky.hpp"

namespace wayfield {
namespace {

/// From a line along `course` that ends at the origin, on to one that runs back from `start`.
double turn_back_time(const FlightRules& rules, double course, Vec2 start) {
  const Vec2 back = -direction(course);
  const Vec2 entry = rotated(start, -back) - rules.lead_in_along(back) * back;
  return open_sky_time(rules, {{}, course}, {entry, course + kPi});
}

/// The mean over both ends and both sides, each to the line that suits it best.
double best_turn_time(const FlightRules& rules, double course, double spacing) {
  const double radius = rules.aircraft.turn_radius();
  double sum = 0;
  for (const double end : {0.0, kPi}) {
    for (const double side : {1, -1}) {
      const double drift = side * cross(direction(course + end), rules.wind) / rules.aircraft.airspeed;
      const double bands = std::max(1.0, std::floor(radius * (2 + kPi * drift) / spacing));
      sum += std::min(turn_back_time(rules, course + end, {0, side * bands * spacing}),
                      turn_back_time(rules, course + end, {0, side * (bands + 1) * spacing}));
    }
  }
  return sum / 4;
}

}  // namespace

double spacing_along(const FlightRules& rules, const Swath& swath, Vec2 along) {
  if (!swath.turns_with_nose || rules.aircraft.hovers) return swath.spacing;
  return swath.spacing * std::cos(crab_angle(along, rules.aircraft.airspeed, rules.wind));
}

SweepCosts::SweepCosts(const FlightRules& rules, const Swath& swath)
    : rules_(rules), swath_(swath), stagger_step_(std::max(rules.aircraft.turn_radius(), swath.spacing) / 4) {
  const FlightRules calm{.aircraft = rules.aircraft, .lead_in = rules.lead_in};
  const int wide = std::max(1, static_cast<int>(std::ceil(2 * rules.aircraft.turn_radius() / swath.spacing)));
  for (const int bands : std::set{1, std::max(wide - 1, 1), wide}) {
    Turns turns{.bands = bands, .times = {}};
    for (int i = 0; i <= kStaggers; ++i) {
      const double across = bands * swath.spacing;
      turns.times[i] = (turn_back_time(calm, 0, {i * stagger_step_, across}) +
                        turn_back_time(calm, 0, {-i * stagger_step_, across})) /
                       2;
    }
    turn_time_ = std::min(turn_time_, turns.times[0]);
    turns_.push_back(turns);
  }
  lone_turn_time_ = 1.5 * turn_time_;
  const double longest_lead_in = rules.lead_in_along(rules.wind == Vec2{} ? Vec2{1, 0} : unit(rules.wind));
  bridged_gap_ = std::max(turn_time_ * rules.aircraft.airspeed / 2, longest_lead_in + 1) + 2 * swath.overrun;
  if (rules.wind == Vec2{}) return;
  for (int i = 0; i <= kWindAngles; ++i) {
    const double course = heading_of(rules.wind) + kPi / 2 * i / kWindAngles;
    wind_delays_[i] = best_turn_time(rules, course, spacing_along(direction(course))) - turn_time_;
  }
}

double SweepCosts::turn_time(const Turns& turns, double stagger) const {
  const double steps = std::abs(stagger) / stagger_step_;
  const int low = static_cast<int>(std::min<double>(steps, kStaggers - 1));
  return turns.times[low] + (steps - low) * (turns.times[low + 1] - turns.times[low]);
}

double SweepCosts::wind_delay(Vec2 along) const {
  if (rules_.wind == Vec2{}) return 0;
  const double angle = std::atan2(std::abs(cross(along, rules_.wind)), std::abs(dot(along, rules_.wind)));
  return wind_delays_[std::lround(angle / (kPi / 2) * kWindAngles)];
}

double SweepCosts::time_of(const std::vector<Span>& spans, Vec2 along) const {
  thread_local std::vector<std::array<double, 2>> best;
  best.assign(spans.size(), {lone_turn_time_, lone_turn_time_});
  for (const Turns& turns : turns_) {
    std::size_t first = 0;
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const int band = spans[i].band + turns.bands;
      while (first < spans.size() && spans[first].band < band) ++first;
      for (std::size_t j = first; j < spans.size() && spans[j].band == band; ++j) {
        const std::array times{turn_time(turns, spans[j].from - spans[i].from),
                               turn_time(turns, spans[j].to - spans[i].to)};
        for (const std::size_t k : {i, j})
          best[k] = {std::min(best[k][0], times[0]), std::min(best[k][1], times[1])};
      }
    }
  }
  const double pace = (1 / rules_.speed_along(along) + 1 / rules_.speed_along(-along)) / 2;
  const double each_line = (rules_.lead_in_along(along) + 2 * swath_.overrun) * pace + wind_delay(along);
  double time = 0;
  for (std::size_t i = 0; i < spans.size(); ++i) {
    time += (spans[i].to - spans[i].from) * pace + each_line + (best[i][0] + best[i][1]) / 2;
  }
  return time;
}

}  // namespace wayfield

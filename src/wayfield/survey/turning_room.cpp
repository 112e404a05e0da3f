#include "wayfield/survey/turning_room.hpp"

#include "wayfield/survey/open_sky.hpp"

namespace wayfield {

TurningRoom TurningRoom::to_leave(const FlightRules& rules, Vec2 outward) {
  return {rules, {{}, heading_of(outward)}, 0, false};
}

TurningRoom TurningRoom::to_enter(const FlightRules& rules, Vec2 outward) {
  const double lead_in = rules.lead_in_along(-outward);
  return {rules, {lead_in * outward, heading_of(-outward)}, lead_in, true};
}

TurningRoom::TurningRoom(const FlightRules& rules, const Gate& gate, double lead_in, bool enters)
    : airspace_(rules.airspace), lead_in_(lead_in) {
  if (rules.aircraft.hovers) return;
  // More than half a turn, as the next line is seldom just two radii away.
  for (const double angle : {1.25 * kPi, -1.25 * kPi}) {
    Turn turn{.whole = enters ? turn_into(rules, gate, angle) : turn_from(rules, gate, angle), .points = {}};
    // Those that reach farthest ahead and aside are the likeliest to fail.
    constexpr std::array kShares{0.5, 0.83, 0.33, 1.0, 0.67, 0.17};
    std::ranges::transform(kShares, turn.points.begin(), [&](double share) {
      return turn.whole.at((enters ? 1 - share : share) * turn.whole.duration).position;
    });
    turns_.push_back(turn);
  }
}

double TurningRoom::shortfall_at(Vec2 end) const {
  const auto shortfall_of = [&](const Turn& turn) {
    for (const Vec2 point : turn.points) {
      if (const double depth = airspace_.depth_at(end + point); depth > 0) return depth;
    }
    Manoeuvre placed = turn.whole;
    placed.start.position = end + placed.start.position;
    return airspace_.allows(placed) ? 0 : std::numeric_limits<double>::min();
  };
  if (turns_.empty()) return 0;
  const double left = shortfall_of(turns_[0]);
  return left == 0 ? 0 : std::min(left, shortfall_of(turns_[1]));
}

bool can_be_flown(const FlightRules& rules, Segment line) {
  const auto fits = [&](decltype(TurningRoom::to_leave) make, Vec2 end, Vec2 outward) {
    const TurningRoom room = make(rules, outward);
    return std::ranges::any_of(TurningRoom::kRunOuts, [&](double radii) {
      const Vec2 place = end + radii * rules.aircraft.turn_radius() * outward;
      return room.shortfall_at(place) == 0 &&
             rules.airspace.allows(Segment{end, place + room.lead_in() * outward});
    });
  };
  const Vec2 along = unit(line.to - line.from);
  return fits(TurningRoom::to_enter, line.from, -along) && fits(TurningRoom::to_leave, line.to, along);
}

}  // namespace wayfield

#include "wayfield/survey/edge_lines.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr double kShortest = 0.01;  // m

/// How far the line may go toward `lane.to`, in metres from `lane.from`, with room for all those turns.
double farthest_end(const FlightRules& rules, Segment lane, double wanted,
                    std::span<const TurningRoom* const> turns) {
  const Vec2 along = unit(lane.to - lane.from);
  const double last =
      distance(lane.from, lane.to) - std::ranges::max(turns, {}, &TurningRoom::lead_in)->lead_in();
  if (rules.aircraft.hovers) return std::min(wanted, last);
  const auto shortfall_at = [&](double place) {
    for (const TurningRoom* turn : turns) {
      if (const double shortfall = turn->shortfall_at(lane.from + place * along); shortfall > 0)
        return shortfall;
    }
    return 0.0;
  };
  const double radius = rules.aircraft.turn_radius();
  for (const double radii : TurningRoom::kRunOuts) {
    if (wanted + radii * radius <= last && shortfall_at(wanted + radii * radius) == 0) return wanted;
  }
  const double step = radius / 10;
  double place = std::min(wanted, last);
  while (place > 0) {
    const double shortfall = shortfall_at(place);
    if (shortfall == 0) break;
    place -= step * std::max(1.0, std::ceil(shortfall / step));
  }
  return place;
}

}  // namespace

LineTrimmer::LineTrimmer(const FlightRules& rules, Vec2 along)
    : rules_(rules),
      along_(along),
      behind_{TurningRoom::to_leave(rules, -along), TurningRoom::to_enter(rules, -along)},
      ahead_{TurningRoom::to_leave(rules, along), TurningRoom::to_enter(rules, along)} {}

/// The clear stretches that hold some of the line. They reach as far past it as an end can need.
std::vector<Segment> LineTrimmer::lanes_along(Segment line) const {
  const double beyond = std::max(behind_.entering.lead_in(), ahead_.entering.lead_in()) +
                        TurningRoom::kRunOuts.back() * rules_.aircraft.turn_radius() + 1;
  std::vector<Segment> lanes =
      rules_.airspace.allowed_parts({line.from - beyond * along_, line.to + beyond * along_});
  std::erase_if(lanes, [&](Segment lane) {
    return dot(line.to - lane.from, along_) <= 0 || dot(lane.to - line.from, along_) <= 0;
  });
  return lanes;
}

std::optional<Segment> LineTrimmer::part_in(Segment lane, Segment line,
                                            std::span<const TurningRoom* const> at_start,
                                            std::span<const TurningRoom* const> at_end) const {
  // Neither end is looked for beyond the other.
  const Vec2 first = dot(line.from - lane.from, along_) > 0 ? line.from : lane.from;
  const double reach = farthest_end(rules_, {first, lane.to}, dot(line.to - first, along_), at_end);
  if (reach <= kShortest) return {};
  const Vec2 to = first + reach * along_;
  const double length = farthest_end(rules_, {to, lane.from}, dot(to - line.from, along_), at_start);
  if (length <= kShortest) return {};
  return Segment{to - length * along_, to};
}

std::optional<Segment> LineTrimmer::two_way_part_in(Segment lane, Segment line) const {
  return part_in(lane, line, std::array{&behind_.leaving, &behind_.entering},
                 std::array{&ahead_.leaving, &ahead_.entering});
}

std::vector<Segment> LineTrimmer::two_way_parts(Segment line) const {
  std::vector<Segment> parts;
  for (const Segment lane : lanes_along(line)) {
    if (const auto part = two_way_part_in(lane, line)) parts.push_back(*part);
  }
  return parts;
}

std::vector<LineTrimmer::Parts> LineTrimmer::all_parts(Segment line) const {
  std::vector<Parts> all;
  for (const Segment lane : lanes_along(line)) {
    Parts& parts = all.emplace_back();
    const auto part = parts.either_way = two_way_part_in(lane, line);
    if (part && distance(part->from, part->to) > distance(line.from, line.to) - kShortest) continue;
    parts.one_way[0] = part_in(lane, line, std::array{&behind_.entering}, std::array{&ahead_.leaving});
    if (const auto back = part_in(lane, line, std::array{&behind_.leaving}, std::array{&ahead_.entering}))
      parts.one_way[1] = {back->to, back->from};
  }
  return all;
}

Segment with_overrun(const FlightRules& rules, const Swath& swath, Segment line) {
  // A line across a sliver is lengthened, or its pictures would be part of one long turn.
  constexpr double kShortestLevelFlight = 15;  // m
  const Vec2 along = unit(line.to - line.from);
  const double level = distance(line.from, line.to) + rules.lead_in_along(along);
  const double overrun =
      std::max(swath.overrun, rules.aircraft.hovers ? 0 : (kShortestLevelFlight - level) / 2);
  return {line.from - overrun * along, line.to + overrun * along};
}

void add_flyable(const FlightRules& rules, const Swath& swath, std::span<const Segment> lines,
                 std::vector<Segment>& all) {
  for (const Segment line : lines) {
    const Segment whole = with_overrun(rules, swath, line);
    if (rules.airspace.is_open()) {
      all.push_back(whole);
    } else {
      std::ranges::copy(LineTrimmer(rules, unit(line.to - line.from)).two_way_parts(whole),
                        std::back_inserter(all));
    }
  }
  require_few_enough(all);
}

void require_few_enough(std::span<const Segment> lines) {
  if (lines.size() <= CoverageOptions::kMaxLines) return;
  throw InputError(fmt::format("the area takes more than the limit of {} lines", CoverageOptions::kMaxLines));
}

}  // namespace wayfield

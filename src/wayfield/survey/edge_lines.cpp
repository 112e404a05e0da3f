#include "wayfield/survey/edge_lines.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/survey/area_cut.hpp"
#include "wayfield/survey/fill.hpp"
#include "wayfield/survey/open_sky.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

/// In radii: how far a line may have to run on before it can turn.
constexpr double kRunOut = 6;

/// m^2; less of this ground is not worth a line. A gap in the open always is, but scraps at the edge of the
/// airspace only widen what no line can reach.
double least_gain(const FlightRules& rules, const Swath& swath, const Area& ground) {
  const auto is_at_edge = [&](const Region& scrap) {
    return std::ranges::any_of(scrap.outline, [&](Vec2 corner) {
      return rules.airspace.clearance_at(corner) < rules.airspace.buffer();
    });
  };
  return std::ranges::all_of(ground, is_at_edge) ? squared(swath.spacing) / 5 : 0.1;
}

/// How far the line may go toward `lane.to`, in metres from `lane.from`: it must be left there and entered
/// there.
double farthest_end(const FlightRules& rules, Segment lane, double wanted) {
  const Vec2 along = unit(lane.to - lane.from);
  const double lead_in = rules.lead_in_along(-along);
  const double length = distance(lane.from, lane.to);
  if (rules.aircraft.hovers) return std::min(wanted, length - lead_in);
  const auto can_turn = [&](double place) {
    const Gate leaving{lane.from + place * along, heading_of(along)};
    const Gate entering{lane.from + (place + lead_in) * along, heading_of(-along)};
    // More than half a turn, as the next line is seldom just two radii away.
    constexpr std::array kTurns{1.25 * kPi, -1.25 * kPi};
    return std::ranges::any_of(
               kTurns, [&](double turn) { return rules.airspace.allows(turn_from(rules, leaving, turn)); }) &&
           std::ranges::any_of(
               kTurns, [&](double turn) { return rules.airspace.allows(turn_into(rules, entering, turn)); });
  };
  const double radius = rules.aircraft.turn_radius();
  for (const double radii : {0.0, 2.0, kRunOut}) {
    if (wanted + radii * radius + lead_in <= length && can_turn(wanted + radii * radius)) return wanted;
  }
  double place = std::min(wanted, length - lead_in);
  while (place > 0 && !can_turn(place)) place -= radius / 10;
  return place;
}

/// m past each end. A line across a sliver is lengthened, or its pictures would be part of one long turn.
double overrun_of(const FlightRules& rules, const Swath& swath, Segment line) {
  constexpr double kShortestLevelFlight = 15;  // m
  if (rules.aircraft.hovers) return swath.overrun;
  const double level = distance(line.from, line.to) + rules.lead_in_along(unit(line.to - line.from));
  return std::max(swath.overrun, (kShortestLevelFlight - level) / 2);
}

std::vector<Segment> flyable_parts(const FlightRules& rules, Segment line) {
  if (rules.airspace.is_open()) return {line};
  const Vec2 along = unit(line.to - line.from);
  const double beyond = std::max(rules.lead_in_along(along), rules.lead_in_along(-along)) +
                        kRunOut * rules.aircraft.turn_radius() + 1;
  std::vector<Segment> parts;
  for (const Segment lane :
       rules.airspace.allowed_parts({line.from - beyond * along, line.to + beyond * along})) {
    const double to_end = dot(line.to - lane.from, along);
    const double to_start = dot(lane.to - line.from, along);
    if (to_end <= 0 || to_start <= 0) continue;
    const Segment part{lane.to - farthest_end(rules, {lane.to, lane.from}, to_start) * along,
                       lane.from + farthest_end(rules, lane, to_end) * along};
    if (dot(part.to - part.from, along) > 0.01) parts.push_back(part);
  }
  return parts;
}

Region strip_of(const FlightRules& rules, const Swath& swath, Segment line) {
  // A hair wider and longer, so that neighbours join in spite of rounding.
  const Vec2 along = unit(line.to - line.from);
  return strip_along({line.from - 0.005 * along, line.to + 0.005 * along},
                     spacing_along(rules, swath, along) + 0.01);
}

/// What lies of an `oriented` area on the right of a line.
Area right_of(const Area& area, Vec2 through, double angle) {
  if (auto sides = cut_in_two(area, {through, angle, true})) return std::move((*sides)[1]);
  double side = 0;
  for (const Region& region : area) {
    for (const Vec2 corner : region.outline) side += cross(direction(angle), corner - through);
  }
  return side < 0 ? area : Area{};
}

double size_within(Area area, const Polygon& anticlockwise) {
  for (std::size_t i = 0; i < anticlockwise.size(); ++i) {
    const Vec2 corner = anticlockwise[i];
    area = right_of(area, corner, heading_of(corner - anticlockwise[(i + 1) % anticlockwise.size()]));
  }
  return size_of(area);
}

/// Bands along the pocket's sides, where the buffer's edge is, and across it at every few headings.
std::vector<Bands> bands_over(const FlightRules& rules, const Swath& swath, const Area& pocket) {
  std::vector<double> headings = main_headings(pocket, swath.spacing / 4, 10);
  for (int degrees = 0; degrees < 180; degrees += 15) headings.push_back(to_radians(degrees));
  std::vector<Bands> found;
  BandCutter cutter;
  for (const double heading : headings) {
    const Vec2 along = direction(heading);
    const double width = spacing_along(rules, swath, along);
    cutter.look_along(pocket, along);
    for (const double edge :
         {cutter.lowest(), cutter.lowest() - width / 3, cutter.lowest() - 2 * width / 3,
          cutter.highest() - width * std::ceil((cutter.highest() - cutter.lowest()) / width)}) {
      found.push_back({along, edge, width});
    }
  }
  return found;
}

/// The lines of one heading and offset that gain most ground for their length. Empty if none is worth a turn.
std::vector<Segment> best_lines_over(const FlightRules& rules, const Swath& swath, const Area& pocket) {
  const double turn = 2 * kPi * rules.aircraft.turn_radius() + swath.spacing;
  const double least =
      std::max(least_gain(rules, swath, pocket), std::min(size_of(pocket), squared(swath.spacing)) / 10);
  struct Choice {
    std::vector<Segment> lines;
    double worth = 0;
  };
  const std::vector<Bands> all_bands = bands_over(rules, swath, pocket);
  std::vector<Choice> choices(all_bands.size());
  parallel_for(static_cast<int>(all_bands.size()), [&](int i) {
    double gained = 0;
    double flown = 0;
    for (const Segment line : lines_of(pocket, all_bands[i], turn)) {
      for (const Segment part : flyable_parts(rules, line)) {
        const double gain = size_within(pocket, strip_of(rules, swath, part).outline);
        if (gain < least) continue;
        choices[i].lines.push_back(part);
        gained += gain;
        flown += distance(part.from, part.to) + turn;
        // What is left over takes further lines, so the gain counts twice.
        choices[i].worth = squared(gained) / flown;
      }
    }
  });
  return std::ranges::max_element(choices, {}, &Choice::worth)->lines;
}

}  // namespace

void add_flyable(const FlightRules& rules, const Swath& swath, std::span<const Segment> lines,
                 std::vector<Segment>& all) {
  for (const Segment line : lines) {
    const Vec2 beyond = overrun_of(rules, swath, line) * unit(line.to - line.from);
    const std::vector<Segment> parts = flyable_parts(rules, {line.from - beyond, line.to + beyond});
    all.insert(all.end(), parts.begin(), parts.end());
  }
  if (all.size() > CoverageOptions::kMaxLines) {
    throw InputError(
        fmt::format("the area takes more than the limit of {} lines", CoverageOptions::kMaxLines));
  }
}

Area uncovered(const FlightRules& rules, const Swath& swath, const Area& area,
               std::span<const Segment> lines) {
  if (area.empty()) return {};
  Area strips;
  const Box bounds = bounds_of(area);
  const Vec2 middle = between(bounds.low, bounds.high, 0.5);
  const double reach = distance(bounds.low, middle) + swath.spacing;
  for (const Segment line : lines) {
    if (distance(line.closest_to(middle), middle) < reach) strips.push_back(strip_of(rules, swath, line));
  }
  Area left = without(area, strips);
  std::erase_if(left, [](const Region& region) { return size_of({region}) < 0.01; });
  return left;
}

std::vector<Segment> without_needless(const FlightRules& rules, const Swath& swath, const Area& area,
                                      std::vector<Segment> lines) {
  const auto is_near = [&](Segment a, Segment b) {
    return crosses(a, b) ||
           std::min({distance(a.from, b.closest_to(a.from)), distance(a.to, b.closest_to(a.to)),
                     distance(b.from, a.closest_to(b.from)), distance(b.to, a.closest_to(b.to))}) <
               swath.spacing;
  };
  const double longest = 6 * (rules.aircraft.turn_radius() + swath.spacing);
  for (std::size_t i = lines.size(); i-- > 0;) {
    if (distance(lines[i].from, lines[i].to) > longest) continue;
    std::vector<Segment> near;
    for (std::size_t j = 0; j < lines.size(); ++j) {
      if (j != i && is_near(lines[i], lines[j])) near.push_back(lines[j]);
    }
    const Area own = overlap_of(uncovered(rules, swath, {strip_of(rules, swath, lines[i])}, near), area);
    if (size_of(own) < least_gain(rules, swath, own))
      lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return lines;
}

std::vector<Segment> lines_over_pockets(const FlightRules& rules, const Swath& swath, const Area& area,
                                        std::span<const Segment> lines) {
  constexpr int kMostRounds = 8;
  std::vector<Segment> added;
  Area left = uncovered(rules, swath, area, lines);
  for (int round = 0; round < kMostRounds && !left.empty(); ++round) {
    // Scraps that lie close together are one pocket, so that one line can take them all.
    const Area pockets = grown(left, swath.spacing);
    Area still_open;
    const std::size_t before = added.size();
    for (const Region& surround : pockets) {
      Area pocket;
      std::ranges::copy_if(left, std::back_inserter(pocket),
                           [&](const Region& scrap) { return contains(surround, scrap.outline[0]); });
      pocket = uncovered(rules, swath, pocket, std::span(added).subspan(before));
      if (pocket.empty()) continue;
      const std::vector<Segment> over = best_lines_over(rules, swath, oriented(pocket));
      added.insert(added.end(), over.begin(), over.end());
      if (!over.empty()) still_open.insert(still_open.end(), pocket.begin(), pocket.end());
    }
    left = uncovered(rules, swath, still_open, std::span(added).subspan(before));
  }
  return added;
}

}  // namespace wayfield

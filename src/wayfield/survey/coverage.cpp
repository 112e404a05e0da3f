#include "wayfield/survey/coverage.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/survey/edge_lines.hpp"
#include "wayfield/survey/fill.hpp"
#include "wayfield/survey/linking.hpp"
#include "wayfield/survey/pockets.hpp"
#include "wayfield/survey/quickest_lines.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

void validate(const Area& area, const FlightRules& rules, const CoverageOptions& options) {
  rules.validate();
  require_within("the spacing", options.swath.spacing, 0.01, 10'000);
  require_within("the overrun", options.swath.overrun, 0, 10'000);
  require_not_negative("the swath's width", options.swath.width);
  if (options.angle) require_finite("the angle", *options.angle);
  if (!(size_of(area) > 0.01)) throw InputError("the area is empty: its outline encloses nothing");
  const Box bounds = bounds_of(area);
  const double closest =
      spacing_along(rules, options.swath, rules.wind == Vec2{} ? Vec2{1, 0} : left_of(unit(rules.wind)));
  if (const double across = distance(bounds.low, bounds.high);
      across > CoverageOptions::kMaxLines * closest) {
    throw InputError(
        fmt::format("the area is {:.0f} m across, which at {:.3g} m apart is over the limit of {} lines",
                    across, closest, CoverageOptions::kMaxLines));
  }
}

/// What a line in the airspace can have in its strip.
Area within_reach(Area area, const Airspace& airspace, double spacing) {
  if (airspace.is_open()) return area;
  const double margin = 1.02 * airspace.buffer() + 3 * Airspace::kSlack - spacing / 2;
  area = without(area, grown(airspace.zones(), std::max(margin, 0.0)));
  return airspace.fence().empty() ? area : overlap_of(area, grown(airspace.fence(), -margin));
}

/// With the strip that is surely in a line's pictures.
Swath as_seen(const FlightRules& rules, Swath swath) {
  // A few degrees of bank move a picture's edge, so its rim is not counted on.
  constexpr double kSureShare = 0.85;
  swath.spacing = std::max((rules.aircraft.hovers ? 1 : kSureShare) * swath.width, swath.spacing);
  return swath;
}

/// Back and forth, from each band to the next.
LaidLines adjacent_lines(const Area& area, const FlightRules& rules, const CoverageOptions& options) {
  const Vec2 along = direction(options.angle ? *options.angle : least_width_heading(area));
  BandCutter cutter;
  cutter.look_along(area, along);
  const double width = spacing_along(rules, options.swath, along);
  const double spare = cutter.spare(width);
  LaidLines lines{.parts = 1};
  bool back = false;
  for (const Segment line : lines_of(area, {along, cutter.lowest() - spare / 2, width}, kInfinity)) {
    const Segment directed = back ? Segment{line.to, line.from} : line;
    add_flyable(rules, options.swath, {&directed, 1}, lines.all);
    back = !back;
  }
  return lines;
}

}  // namespace

Coverage plan_coverage(const Area& given, const FlightRules& rules, const CoverageOptions& options) {
  const Area whole = united(given);
  validate(whole, rules, options);
  const Airspace& airspace = rules.airspace;
  for (const auto& [name, gate] : {std::pair{"start", options.start}, {"finish", options.finish}}) {
    if (gate && !airspace.allows(Segment{gate->position, gate->position})) {
      return {.failure = fmt::format(
                  "the route's {} is in a no-fly zone, outside the fence, or within the buffer of {:.0f} m",
                  name, airspace.buffer())};
    }
  }
  const Area wanted = airspace.is_open() ? whole : without(whole, options.excused.value_or(airspace.zones()));
  const Area area = oriented(within_reach(wanted, airspace, options.swath.spacing));
  if (!(size_of(area) > 0.01))
    return {.failure = "the no-fly zones and the fence, with their buffer, leave none of the area"};

  const bool adjacent = options.pattern == Pattern::kLeastWidth;
  LaidLines lines = adjacent ? adjacent_lines(area, rules, options) : quickest_lines(area, rules, options);
  const Swath seen = as_seen(rules, options.swath);
  if (!airspace.is_open()) {
    add_lines_over_pockets(rules, options.swath, area, lines.all);
    lines.all = without_needless(rules, options.swath, area, lines.all);
    // Ground that cannot have its full overlap may still be in a picture.
    if (seen.spacing > options.swath.spacing)
      add_lines_over_pockets(rules, seen, within_reach(wanted, airspace, seen.spacing), lines.all);
  }
  Transit transit(rules);
  if (!adjacent && !lines.all.empty()) {
    const int count = static_cast<int>(lines.all.size());
    lines.all = ordered(rules, options, lines.all, std::min(12 * count, 1500), transit);
  }

  Coverage route = linked(rules, options, lines.all, transit);
  if (route.lines.empty()) {
    return {.failure =
                "no line over the area can be reached and left, as the no-fly zones and the fence leave no "
                "way or no room to turn"};
  }
  route.parts = std::max(lines.parts, 1);
  route.missed = uncovered(rules, seen, wanted, route.lines);
  route.share = 1 - size_of(route.missed) / size_of(wanted);
  return route;
}

}  // namespace wayfield

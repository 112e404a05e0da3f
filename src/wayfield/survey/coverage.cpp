#include "wayfield/survey/coverage.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/survey/edge_lines.hpp"
#include "wayfield/survey/layout.hpp"
#include "wayfield/survey/linking.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

struct Lines {
  std::vector<Segment> all{};
  int parts = 0;
  double time = kInfinity;
};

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

void add_lines(const FlightRules& rules, double overrun, std::span<const Segment> lines,
               std::vector<Segment>& all) {
  for (const Segment line : lines) {
    const Vec2 beyond = overrun * unit(line.to - line.from);
    const std::vector<Segment> parts = flyable_parts(rules, {line.from - beyond, line.to + beyond});
    all.insert(all.end(), parts.begin(), parts.end());
  }
  if (all.size() > CoverageOptions::kMaxLines) {
    throw InputError(
        fmt::format("the area takes more than the limit of {} lines", CoverageOptions::kMaxLines));
  }
}

/// Back and forth, from each band to the next.
Lines adjacent_lines(const Area& area, const FlightRules& rules, const CoverageOptions& options) {
  const Vec2 along = direction(options.angle ? *options.angle : least_width_heading(area));
  BandCutter cutter;
  cutter.look_along(area, along);
  const double width = spacing_along(rules, options.swath, along);
  const double extent = cutter.highest() - cutter.lowest();
  const double spare = std::max(0.0, width * std::ceil(extent / width - 1e-6) - extent);
  Lines lines{.parts = 1};
  bool back = false;
  for (const Segment line : lines_of(area, {along, cutter.lowest() - spare / 2, width}, kInfinity)) {
    const Segment directed = back ? Segment{line.to, line.from} : line;
    add_lines(rules, options.swath.overrun, {&directed, 1}, lines.all);
    back = !back;
  }
  return lines;
}

/// The estimates rank layouts only roughly, so the likeliest are ordered and timed, and then each other fill
/// of each part of the best.
Lines quickest_lines(const Area& area, const FlightRules& rules, const CoverageOptions& options) {
  const SweepCosts costs(rules, options.swath);
  const auto timed = [&](const Layout& layout) {
    Lines lines{.parts = static_cast<int>(layout.size())};
    for (const Part& part : layout) {
      add_lines(rules, options.swath.overrun, lines_of(part.area, part.fills[0].bands, costs.bridged_gap()),
                lines.all);
    }
    if (lines.all.empty()) return lines;
    lines.time = ordered_time(rules, options, lines.all, 20);
    if (!rules.airspace.is_open()) {
      // Pockets take short lines and long turns.
      const double left = size_of(uncovered(rules, options.swath, area, lines.all));
      lines.time += 3 * left / options.swath.spacing / rules.aircraft.airspeed;
    }
    return lines;
  };
  Lines best;
  Layout chosen;
  const auto try_all = [&](const std::vector<Layout>& layouts) {
    std::vector<Lines> tried(layouts.size());
    parallel_for(static_cast<int>(layouts.size()), [&](int i) { tried[i] = timed(layouts[i]); });
    for (std::size_t i = 0; i < layouts.size(); ++i) {
      if (tried[i].time >= best.time) continue;
      best = std::move(tried[i]);
      chosen = layouts[i];
    }
  };
  try_all(layouts_of(area, options.angle, costs, options.seed));
  constexpr std::size_t kMostLinesToRetry = 1500;
  for (std::size_t part = 0, retried = 0; part < chosen.size(); ++part) {
    std::vector<Layout> others;
    for (std::size_t i = 1; i < chosen[part].fills.size(); ++i) {
      if ((retried += best.all.size()) > kMostLinesToRetry) break;
      others.push_back(chosen);
      std::swap(others.back()[part].fills[0], others.back()[part].fills[i]);
    }
    try_all(others);
  }
  return best;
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
  const Area wanted = airspace.is_open() ? whole : without(whole, airspace.zones());
  const Area area = oriented(within_reach(wanted, airspace, options.swath.spacing));
  if (!(size_of(area) > 0.01))
    return {.failure = "the no-fly zones and the fence, with their buffer, leave none of the area"};

  const bool adjacent = options.pattern == Pattern::kLeastWidth;
  Lines lines = adjacent ? adjacent_lines(area, rules, options) : quickest_lines(area, rules, options);
  if (!airspace.is_open()) {
    add_lines(rules, options.swath.overrun, lines_over_pockets(rules, options.swath, area, lines.all),
              lines.all);
  }
  if (!adjacent && !lines.all.empty()) {
    const int count = static_cast<int>(lines.all.size());
    lines.all = ordered(rules, options, lines.all, std::min(12 * count, 3000));
  }

  Coverage route = linked(rules, options, lines.all);
  if (route.lines.empty()) {
    return {.failure =
                "no line over the area can be reached and left, as the no-fly zones and the fence leave no "
                "way or no room to turn"};
  }
  route.parts = std::max(lines.parts, 1);
  Swath seen = options.swath;
  seen.spacing = std::max(seen.width, seen.spacing);
  route.missed = uncovered(rules, seen, wanted, route.lines);
  route.share = 1 - size_of(route.missed) / size_of(wanted);
  return route;
}

}  // namespace wayfield

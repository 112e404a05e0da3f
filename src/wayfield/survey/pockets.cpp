#include "wayfield/survey/pockets.hpp"

#include <utility>

#include "wayfield/core/threads.hpp"
#include "wayfield/survey/edge_lines.hpp"
#include "wayfield/survey/fill.hpp"
#include "wayfield/survey/rings.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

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

Region strip_of(const FlightRules& rules, const Swath& swath, Segment line) {
  // A hair wider and longer, so that neighbours join in spite of rounding.
  const Vec2 along = unit(line.to - line.from);
  return strip_along({line.from - 0.005 * along, line.to + 0.005 * along},
                     spacing_along(rules, swath, along) + 0.01);
}

/// m^2 of an `oriented` area in the line's strip, by Green's theorem with each edge pressed into the strip.
double size_under(const Area& area, Segment line, double width) {
  const Vec2 along = unit(line.to - line.from);
  const double length = distance(line.from, line.to);
  const auto seen = [&](Vec2 point) { return rotated(point - line.from, {along.x, -along.y}); };
  const auto integral_to = [&](double x) {
    return squared(std::clamp(x, 0.0, length)) / 2 + length * std::max(0.0, x - length);
  };
  double size = 0;
  for_each_ring(area, [&](const Polygon& ring) {
    Vec2 to = seen(ring.back());
    for (const Vec2 corner : ring) {
      const Vec2 from = std::exchange(to, seen(corner));
      const double first_y = std::clamp(from.y, -width / 2, width / 2);
      const double last_y = std::clamp(to.y, -width / 2, width / 2);
      if (first_y == last_y) continue;
      const double slope = (to.x - from.x) / (to.y - from.y);
      const double first = from.x + slope * (first_y - from.y);
      const double last = from.x + slope * (last_y - from.y);
      const double mean = std::abs(last - first) < 1e-6
                              ? std::clamp(first, 0.0, length)
                              : (integral_to(last) - integral_to(first)) / (last - first);
      size += mean * (last_y - first_y);
    }
  });
  return size;
}

/// Without the regions and holes that are far from the box, as a set operation is slowed by all of them.
Area part_near(const Area& area, const Box& box) {
  const auto is_near = [&](const Polygon& ring) {
    const Box bounds = bounds_of(ring);
    const Vec2 nearest = bounds.closest_to(box.low);
    return box.closest_to(nearest) == nearest;
  };
  Area part;
  for (const Region& region : area) {
    if (!is_near(region.outline)) continue;
    part.push_back({region.outline});
    std::ranges::copy_if(region.holes, std::back_inserter(part.back().holes), is_near);
  }
  return part;
}

/// A one-way line must often be flown back to, so it costs this many times as much.
constexpr double kOneWayCost = 2;

/// Parallel lines over a pocket.
struct Patch {
  double heading = 0;
  std::vector<Segment> lines{};
  double worth = 0;
};

/// The best at one heading, of bands that overhang the pocket's right side by these shares of their width.
/// Without a share, they are flush with its left side.
Patch patch_over(const FlightRules& rules, const Swath& swath, const Area& pocket, double least_size,
                 double heading, std::span<const std::optional<double>> overhangs) {
  const double turn = 2 * kPi * rules.aircraft.turn_radius() + swath.spacing;
  const Vec2 along = direction(heading);
  const double width = spacing_along(rules, swath, along);
  const LineTrimmer trimmer(rules, along);
  BandCutter cutter;
  cutter.look_along(pocket, along);
  const auto gain_of = [&](const std::optional<Segment>& line) {
    return line ? size_under(pocket, *line, width) : 0;
  };
  Patch best{heading};
  for (const std::optional<double> share : overhangs) {
    const Bands bands{along, cutter.lowest() - (share ? *share * width : cutter.spare(width)), width};
    Patch patch{heading};
    double gained = 0;
    double flown = 0;
    for (const Span& span : cutter.spans(bands.edge, width, turn)) {
      const Segment line = line_of(bands, span);
      if (gain_of(line) < least_size) continue;
      for (const auto& [either_way, one_way] : trimmer.all_parts(with_overrun(rules, swath, line))) {
        const std::optional<Segment> longer = std::ranges::max(one_way, {}, gain_of);
        const bool is_one_way = gain_of(longer) > 1.01 * gain_of(either_way);
        const std::optional<Segment>& part = is_one_way ? longer : either_way;
        const double gain = gain_of(part);
        if (gain < least_size) continue;
        patch.lines.push_back(*part);
        gained += gain;
        flown += (distance(part->from, part->to) + turn) * (is_one_way ? kOneWayCost : 1);
        // What is left over takes further lines, so the gain counts twice.
        patch.worth = squared(gained) / flown;
      }
    }
    if (patch.worth > best.worth) best = std::move(patch);
  }
  return best;
}

/// The lines of one heading and offset that gain most ground for their length. Empty if none is worth a turn.
std::vector<Segment> best_lines_over(const FlightRules& rules, const Swath& swath, const Area& pocket) {
  const double least =
      std::max(least_gain(rules, swath, pocket), std::min(size_of(pocket), squared(swath.spacing)) / 10);
  if (size_of(pocket) < least) return {};
  // Along the pocket's sides, where the buffer's edge is, and across it at every few headings.
  std::vector<Patch> patches;
  for (const double heading : main_headings(pocket, swath.spacing / 4, 10)) patches.push_back({heading});
  for (int degrees = 0; degrees < 180; degrees += 15) patches.push_back({to_radians(degrees)});
  const auto improve = [&](std::initializer_list<std::optional<double>> overhangs) {
    parallel_for(static_cast<int>(patches.size()), [&](int i) {
      Patch patch = patch_over(rules, swath, pocket, least, patches[i].heading, overhangs);
      if (patch.worth > patches[i].worth) patches[i] = std::move(patch);
    });
    std::ranges::stable_sort(patches, std::greater(), &Patch::worth);
  };
  improve({0, std::nullopt});
  constexpr std::size_t kLikeliest = 4;
  if (patches[0].worth > 0) patches.resize(kLikeliest);
  improve({1.0 / 3, 2.0 / 3});
  return patches[0].lines;
}

}  // namespace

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
    const Area alone = uncovered(rules, swath, {strip_of(rules, swath, lines[i])}, near);
    const Area own = alone.empty() ? alone : overlap_of(alone, part_near(area, bounds_of(alone)));
    if (size_of(own) < least_gain(rules, swath, own))
      lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return lines;
}

void add_lines_over_pockets(const FlightRules& rules, const Swath& swath, const Area& area,
                            std::vector<Segment>& lines) {
  constexpr int kMostRounds = 16;
  Area left = uncovered(rules, swath, area, lines);
  for (int round = 0; round < kMostRounds && !left.empty(); ++round) {
    // Scraps that lie close together are one pocket, so that one line can take them all.
    const Area pockets = grown(left, swath.spacing);
    Area still_open;
    const std::size_t before = lines.size();
    for (const Region& surround : pockets) {
      Area pocket;
      std::ranges::copy_if(left, std::back_inserter(pocket),
                           [&](const Region& scrap) { return contains(surround, scrap.outline[0]); });
      pocket = uncovered(rules, swath, pocket, std::span(lines).subspan(before));
      if (pocket.empty()) continue;
      const std::vector<Segment> over = best_lines_over(rules, swath, oriented(pocket));
      lines.insert(lines.end(), over.begin(), over.end());
      require_few_enough(lines);
      if (!over.empty()) still_open.insert(still_open.end(), pocket.begin(), pocket.end());
    }
    left = uncovered(rules, swath, still_open, std::span(lines).subspan(before));
  }
}

}  // namespace wayfield

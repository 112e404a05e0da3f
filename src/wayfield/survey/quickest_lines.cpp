#include "wayfield/survey/quickest_lines.hpp"

#include "wayfield/core/threads.hpp"
#include "wayfield/survey/edge_lines.hpp"
#include "wayfield/survey/layout.hpp"
#include "wayfield/survey/linking.hpp"
#include "wayfield/survey/pockets.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

/// The lines of each part, before the airspace shortens any.
using Draft = std::vector<std::vector<Segment>>;

/// Estimates rank layouts only roughly, so this orders and times the likeliest, and keeps the best.
class Contest {
 public:
  Contest(const Area& area, const FlightRules& rules, const CoverageOptions& options)
      : area_(area), rules_(rules), options_(options) {}

  void enter(const std::vector<Draft>& drafts) {
    std::vector<double> times(drafts.size());
    parallel_for(static_cast<int>(drafts.size()), [&](int i) { times[i] = time_of(drafts[i]); });
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      if (!best_.empty() && times[i] >= least_time_) continue;
      least_time_ = times[i];
      best_ = drafts[i];
    }
  }

  [[nodiscard]] const Draft& best() const { return best_; }

  [[nodiscard]] std::vector<Segment> flyable(const Draft& draft) const {
    std::vector<Segment> lines;
    for (const std::vector<Segment>& part : draft) add_flyable(rules_, options_.swath, part, lines);
    return lines;
  }

 private:
  [[nodiscard]] double time_of(const Draft& draft) const {
    const std::vector<Segment> lines = flyable(draft);
    if (lines.empty()) return kInfinity;
    const double time = ordered_time(rules_, options_, lines, 20);
    if (rules_.airspace.is_open()) return time;
    // Pockets take short lines and long turns, and even a sliver takes a line along it.
    const double spacing = options_.swath.spacing;
    const double turn = 2 * kPi * rules_.aircraft.turn_radius();
    double further = 0;
    for (const Region& scrap : uncovered(rules_, options_.swath, area_, lines)) {
      const Box bounds = bounds_of(scrap.outline);
      further += 3 * size_of({scrap}) / spacing + distance(bounds.low, bounds.high) + turn;
    }
    return time + further / rules_.aircraft.airspeed;
  }

  const Area& area_;
  const FlightRules& rules_;
  const CoverageOptions& options_;
  Draft best_;
  double least_time_ = kInfinity;
};

std::size_t lines_in(const Draft& draft) {
  std::size_t count = 0;
  for (const std::vector<Segment>& part : draft) count += part.size();
  return count;
}

/// The estimates know no airspace, in which a line along a road or a fence is whole and one across it is cut
/// short.
std::vector<Draft> drafts_along_edges(const Area& area, const Area& outline, const FlightRules& rules,
                                      const SweepCosts& costs) {
  const double spacing = costs.spacing_along({1, 0});
  std::vector<double> headings = main_headings(area, spacing, 3);
  const Area near_zones =
      overlap_of(rules.airspace.zones(), grown(outline, 2 * rules.airspace.buffer() + spacing));
  if (!near_zones.empty())
    std::ranges::copy(main_headings(near_zones, spacing, 2), std::back_inserter(headings));
  std::vector<Draft> drafts;
  drafts.reserve(headings.size());
  for (const double heading : headings)
    drafts.push_back(
        {lines_of(outline, best_fills(outline, heading, costs, 1)[0].bands, costs.bridged_gap())});
  return drafts;
}

}  // namespace

LaidLines quickest_lines(const Area& area, const FlightRules& rules, const CoverageOptions& options) {
  const SweepCosts costs(rules, options.swath);
  const Area outline = outline_for_search(area, costs);
  Contest contest(area, rules, options);

  std::vector<Draft> drafts;
  for (const Layout& layout : layouts_of(outline, options.angle, costs, options.seed)) {
    drafts.emplace_back();
    for (const Part& part : layout)
      drafts.back().push_back(lines_of(part.area, part.fill.bands, costs.bridged_gap()));
  }
  contest.enter(drafts);
  if (!rules.airspace.is_open() && !options.angle)
    contest.enter(drafts_along_edges(area, outline, rules, costs));

  // Each part is laid again over just what the others' lines leave, which lets the seams between them settle.
  const std::size_t parts = contest.best().size();
  constexpr std::size_t kLinesToTime = 1500;
  const std::size_t tries = std::min<std::size_t>(kLinesToTime / (1 + parts * lines_in(contest.best())), 12);
  for (std::size_t again = 0; again < parts && tries > 0; ++again) {
    Draft others = contest.best();
    others[again].clear();
    std::vector<Segment> lines;
    for (const std::vector<Segment>& part : others) lines.insert(lines.end(), part.begin(), part.end());
    const Area left = oriented(uncovered(rules, options.swath, outline, lines));
    drafts.clear();
    if (left.empty()) {
      drafts.push_back(others);
    } else {
      for (const Fill& fill : best_fills(left, options.angle, costs, tries)) {
        drafts.push_back(others);
        drafts.back()[again] = lines_of(left, fill.bands, costs.bridged_gap());
      }
    }
    contest.enter(drafts);
  }
  const auto is_used = [](const std::vector<Segment>& part) { return !part.empty(); };
  return {contest.flyable(contest.best()), static_cast<int>(std::ranges::count_if(contest.best(), is_used))};
}

}  // namespace wayfield

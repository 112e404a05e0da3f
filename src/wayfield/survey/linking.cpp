#include "wayfield/survey/linking.hpp"

#include <set>

#include "wayfield/core/threads.hpp"
#include "wayfield/survey/line_order.hpp"

namespace wayfield {
namespace {

constexpr double kNoWay = 1e4;  // s; far worse than any detour

/// Gives each link of the order its time round the zones. Returns whether any took longer than was thought.
bool correct_links(const LineOrder& order, LinkTimes& times, Transit& transit,
                   std::set<std::pair<int, int>>& checked) {
  std::vector<int> entries = order.entries();
  entries.push_back(times.finish());
  std::vector<std::pair<int, int>> links;
  int exit = times.start();
  for (const int entry : entries) {
    if (times.exit_at(exit) && times.entry_at(entry) && checked.emplace(exit, entry).second)
      links.emplace_back(exit, entry);
    exit = entry ^ 1;
  }
  std::vector<double> found(links.size());
  parallel_for(static_cast<int>(links.size()), [&](int i) {
    const auto [from, to] = links[i];
    const std::optional<FlightPath> way = transit.between(*times.exit_at(from), *times.entry_at(to));
    found[i] = way ? duration_of(*way) + times.toll(from, to) : kNoWay;
  });
  bool changed = false;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [from, to] = links[i];
    if (found[i] <= times(from, to) + 0.01) continue;
    times.correct(from, to, found[i]);
    changed = true;
  }
  return changed;
}

/// From the start, or from the first line, as far as there are ways.
Coverage linked_from_first(const FlightRules& rules, const CoverageOptions& options,
                           std::span<const Segment> lines, Transit& transit) {
  const auto way = [&](const std::optional<Gate>& from, const std::optional<Gate>& to) {
    return from && to ? transit.between(*from, *to) : FlightPath{};
  };
  Coverage route;
  const auto here = [&] { return route.lines.empty() ? options.start : exit_of(route.lines.back()); };
  for (const Segment line : lines) {
    for (const Segment directed : {line, Segment{line.to, line.from}}) {
      if (!rules.airspace.allows(flight_along(rules, directed))) continue;
      if (const std::optional<FlightPath> link = way(here(), entry_of(rules, directed))) {
        route.links.push_back(*link);
        route.lines.push_back(directed);
        break;
      }
    }
  }
  for (; !route.lines.empty(); route.lines.pop_back(), route.links.pop_back()) {
    if (const std::optional<FlightPath> link = way(here(), options.finish)) {
      route.links.push_back(*link);
      break;
    }
  }
  return route;
}

}  // namespace

double ordered_time(const FlightRules& rules, const CoverageOptions& options, std::vector<Segment> lines,
                    int shakes) {
  LinkTimes times(rules, std::move(lines), options.start, options.finish);
  LineOrder order(times, options.seed);
  order.improve(shakes);
  return order.time();
}

std::vector<Segment> ordered(const FlightRules& rules, const CoverageOptions& options,
                             std::vector<Segment> lines, int shakes, Transit& transit) {
  LinkTimes times(rules, std::move(lines), options.start, options.finish);
  LineOrder order(times, options.seed);
  order.improve(shakes);
  std::vector<int> best = order.entries();
  if (!rules.airspace.is_open()) {
    // A way round a zone is dear to find, so only the links that an order uses are tried.
    constexpr int kMostRounds = 40;
    std::set<std::pair<int, int>> checked;
    double least = kInfinity;
    for (int round = 0; round < kMostRounds; ++round) {
      const bool changed = correct_links(order, times, transit, checked);
      order.retime();
      if (order.time() < least) {
        least = order.time();
        best = order.entries();
      }
      if (!changed) break;
      order.improve(shakes / 20);
    }
  }
  std::vector<Segment> directed;
  directed.reserve(best.size());
  for (const int entry : best) directed.push_back(times.line_from(entry));
  return directed;
}

Coverage linked(const FlightRules& rules, const CoverageOptions& options, std::span<const Segment> lines,
                Transit& transit) {
  Coverage route = linked_from_first(rules, options, lines, transit);
  // The first line may lie in a dead end, or in a lesser piece of airspace than the others.
  for (std::size_t first = 1; !options.start && first + 2 * route.lines.size() <= lines.size(); first *= 2) {
    Coverage other = linked_from_first(rules, options, lines.subspan(first), transit);
    if (other.lines.size() > route.lines.size()) route = std::move(other);
  }
  for (std::size_t i = 0; i < route.links.size(); ++i) {
    route.path.insert(route.path.end(), route.links[i].begin(), route.links[i].end());
    if (i == route.lines.size()) break;
    const FlightPath along = flight_along(rules, route.lines[i]);
    route.path.insert(route.path.end(), along.begin(), along.end());
  }
  return route;
}

}  // namespace wayfield

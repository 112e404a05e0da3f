#include "wayfield/survey/linking.hpp"

#include <set>

#include "wayfield/core/threads.hpp"
#include "wayfield/survey/line_order.hpp"

namespace wayfield {
namespace {

LineOrder searched_order(const FlightRules& rules, LinkTimes& times, std::uint64_t seed, int shakes) {
  LineOrder order(times, seed);
  constexpr int kMostLinesToSweep = 200;  // More take long, and gain next to nothing.
  if (rules.wind != Vec2{} && times.lines() <= kMostLinesToSweep) order.try_sweeps();
  order.improve(shakes);
  return order;
}

/// Gives each link of the order its time round the zones. Returns the seconds lost by those that took longer
/// than was thought.
double correct_links(const LineOrder& order, LinkTimes& times, Transit& transit,
                     std::set<std::pair<int, int>>& checked) {
  std::vector<int> entries = order.entries();
  entries.push_back(times.finish());
  std::vector<std::pair<int, int>> links;
  int exit = times.start();
  for (const int entry : entries) {
    if (times.exit_at(exit) && times.entry_at(entry) && times(exit, entry) < LinkTimes::kNoWay &&
        checked.emplace(exit, entry).second)
      links.emplace_back(exit, entry);
    exit = entry ^ 1;
  }
  std::vector<double> found(links.size());
  parallel_for(static_cast<int>(links.size()), [&](int i) {
    const auto [from, to] = links[i];
    const std::optional<FlightPath> way = transit.between(*times.exit_at(from), *times.entry_at(to));
    found[i] = way ? duration_of(*way) + times.toll(from, to) : LinkTimes::kNoWay;
  });
  double lost = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [from, to] = links[i];
    if (std::abs(found[i] - times(from, to)) < 0.01) continue;
    lost += std::max(0.0, found[i] - times(from, to));
    times.correct(from, to, found[i]);
  }
  return lost;
}

/// From the start, or from the first line, as far as there are ways.
Coverage linked_from_first(const FlightRules& rules, const CoverageOptions& options,
                           std::span<const Segment> lines, Transit& transit) {
  const auto way = [&](const std::optional<Gate>& from, const std::optional<Gate>& to) {
    return from && to ? transit.between(*from, *to) : FlightPath{};
  };
  Coverage route;
  const auto after = [&](std::size_t count) {
    return count == 0 ? options.start : exit_of(route.lines[count - 1]);
  };
  const auto add_after = [&](std::size_t count, Segment line) {
    for (const Segment directed : {line, Segment{line.to, line.from}}) {
      if (!rules.airspace.allows(flight_along(rules, directed))) continue;
      if (std::optional<FlightPath> link = way(after(count), entry_of(rules, directed))) {
        route.links.resize(count);
        route.lines.resize(count);
        route.links.push_back(std::move(*link));
        route.lines.push_back(directed);
        return true;
      }
    }
    return false;
  };
  for (const Segment line : lines) {
    // The last line may lead into a dead end, and would then lose all that follow it.
    const std::size_t count = route.lines.size();
    if (!add_after(count, line) && count > (options.start ? 0 : 1)) add_after(count - 1, line);
  }
  for (; !route.lines.empty(); route.lines.pop_back(), route.links.pop_back()) {
    if (const std::optional<FlightPath> link = way(after(route.lines.size()), options.finish)) {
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
  return searched_order(rules, times, options.seed, shakes).time();
}

std::vector<Segment> ordered(const FlightRules& rules, const CoverageOptions& options,
                             std::vector<Segment> lines, int shakes, Transit& transit) {
  LinkTimes times(rules, std::move(lines), options.start, options.finish);
  LineOrder order = searched_order(rules, times, options.seed, shakes);
  std::vector<int> best = order.entries();
  if (!rules.airspace.is_open()) {
    // A way round a zone is dear to find, so only the links that an order uses are tried.
    constexpr int kMostRounds = 40;
    constexpr double kNearEnough = 0.003;
    std::set<std::pair<int, int>> checked;
    double least = kInfinity;
    for (int round = 0; round < kMostRounds; ++round) {
      const double lost = correct_links(order, times, transit, checked);
      order.retime();
      if (order.time() < least) {
        least = order.time();
        best = order.entries();
      }
      if (lost < std::min(kNearEnough * order.time(), LinkTimes::kNoWay / 2)) break;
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

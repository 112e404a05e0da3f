#include "wayfield/planning/leg.hpp"

#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/ridge_search.hpp"

namespace wayfield {
namespace {

/// The best pair of exits with a route between them, or else the widest refusal.
Leg by_exits(const PathChecker& checker, const Router& router, const Terminal& start, const Terminal& goal,
             Segment aims) {
  const std::vector<Exit> departures = find_exits(checker, start, aims.from);
  const std::vector<Exit> arrivals = find_exits(checker, goal, aims.to);
  std::optional<Leg> widest;
  for (const Exit& departure : departures) {
    for (const Exit& arrival : arrivals) {
      Leg leg{departure, router.route(departure.free_end.position, arrival.free_end.position), arrival};
      if (leg.exists()) return leg;
      if (!widest || leg.route.radius > widest->route.radius) widest = std::move(leg);
    }
  }
  return widest ? *widest : Leg{{}, {}, {}, departures.empty() ? start : goal};
}

/// Straight from one terminal to the other, if that comes hardly closer to anything than they do.
std::optional<Leg> hop(const PathChecker& checker, const Terminal& start, const Terminal& goal) {
  Polyline line{start.position};
  extend(line, goal.position);
  const Track straight =
      line.size() > 1 ? track_with_pivots(line)
                      : Track{{start.position, best_heading_at(checker, start.heading ? start : goal)}};
  const Track track = with_end_pivots(straight, start.heading, goal.heading);
  const double own = std::min(clearance_at(checker, start), clearance_at(checker, goal));
  const double least = own < checker.clearance() ? 0.9 * own : checker.clearance() - kDistanceTolerance;
  if (checker.find_fault(track) || checker.min_clearance(track, own) < least) return std::nullopt;
  const Terminal end{goal.position, track.back().heading};
  return Leg{{track, end}, {.line = {goal.position}}, {{}, end}};
}

}  // namespace

Leg find_leg(const PathChecker& checker, const Router& router, const Terminal& start, const Terminal& goal) {
  Leg leg = by_exits(checker, router, start, goal, {goal.position, start.position});
  if (!leg.trapped && leg.departure.track.empty() && leg.arrival.track.empty()) return leg;

  // Now that the route is known, the exits can head along it.
  if (const Polyline& line = leg.route.line; line.size() > 2) {
    Leg aimed = by_exits(checker, router, start, goal, {line[1], line[line.size() - 2]});
    if (aimed.exists()) leg = std::move(aimed);
  }
  const double in_exits = length_of(leg.departure.track) + length_of(leg.arrival.track);
  if (!leg.exists() || distance(start.position, goal.position) < in_exits) {
    if (auto direct = hop(checker, start, goal)) return *direct;
  }
  if (leg.trapped) {
    const DistanceField& field = checker.field();
    const double room = std::min(clearance_of(field, start.position), clearance_of(field, goal.position));
    const RidgeRoute ridge = search_ridge(field, start.position, goal.position, room);
    leg.route = {
        {}, ridge.radius < room ? ridge.tightest : leg.trapped->position, ridge.radius, ridge.expanded_nodes};
    // A gap on the way that is narrower still is the greater trouble.
    if (ridge.radius < room) leg.trapped.reset();
  }
  return leg;
}

}  // namespace wayfield

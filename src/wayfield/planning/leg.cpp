#include "wayfield/planning/leg.hpp"

#include <array>

#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/ridge_search.hpp"

namespace wayfield {
namespace {

/// The best pair of exits with a route between them, or else the widest refusal.
Leg join_exits(const Router& router, std::span<const Exit> departures, std::span<const Exit> arrivals) {
  Leg widest;
  widest.route.radius = -1;
  for (const Exit& departure : departures) {
    for (const Exit& arrival : arrivals) {
      Leg leg{departure, router.route(departure.free_end.position, arrival.free_end.position), arrival};
      if (leg.exists()) return leg;
      if (leg.route.radius > widest.route.radius) widest = std::move(leg);
    }
  }
  return widest;
}

/// For two terminals inside the same stretch of the clearance: a leg that never gets out of it.
std::optional<Leg> stay_inside(const PathChecker& checker, const Terminal& start, const Terminal& goal,
                               std::span<const Vec2> line) {
  Track track;
  if (start.heading) track.push_back({start.position, *start.heading});
  append(track, track_with_pivots(line));
  if (goal.heading) append(track, std::array{Pose2{goal.position, *goal.heading}});
  if (track.empty() || checker.find_fault(track)) return std::nullopt;
  const Terminal end{goal.position, track.back().heading};
  return Leg{{track, end}, {.line = {goal.position}}, {{}, end}};
}

double length_of(const Track& track) {
  double length = 0;
  for (std::size_t i = 1; i < track.size(); ++i) length += distance(track[i - 1].position, track[i].position);
  return length;
}

}  // namespace

Leg find_leg(const PathChecker& checker, const Router& router, const Terminal& start, const Terminal& goal) {
  const DistanceField& field = checker.field();
  const auto plan_toward = [&](Vec2 start_aim, Vec2 goal_aim) {
    return join_exits(router, find_exits(checker, start, start_aim), find_exits(checker, goal, goal_aim));
  };
  Leg leg = plan_toward(goal.position, start.position);
  if (leg.departure.track.empty() && leg.arrival.track.empty() && leg.route.radius >= 0) return leg;

  // Now that the route is known, the exits can head along it.
  if (const Polyline& line = leg.route.line; line.size() > 2) {
    Leg aimed = plan_toward(line[1], line[line.size() - 2]);
    if (aimed.exists()) leg = std::move(aimed);
  }

  const double room = std::min(clearance_of(field, start.position), clearance_of(field, goal.position));
  const double apart = distance(start.position, goal.position);
  const double hull_clearance = std::min(clearance_at(checker, start), clearance_at(checker, goal));
  if (!leg.exists() || apart < length_of(leg.departure.track) + length_of(leg.arrival.track)) {
    Polyline line{start.position};
    if (apart > kDistanceTolerance) line.push_back(goal.position);
    const auto direct = stay_inside(checker, start, goal, line);
    const double least = leg.exists() ? 0.9 * std::min(hull_clearance, checker.clearance()) : -kInfinity;
    if (direct && checker.min_clearance(direct->departure.track) >= least) return *direct;
  }
  if (leg.exists()) return leg;

  const RidgeRoute ridge = search_ridge(field, start.position, goal.position, room);
  if (!ridge.line.empty()) {
    if (const auto along_ridge = stay_inside(checker, start, goal, ridge.line)) return *along_ridge;
  }
  if (leg.route.radius < 0) leg.route = {{}, ridge.tightest, ridge.radius, ridge.expanded_nodes};
  return leg;
}

}  // namespace wayfield

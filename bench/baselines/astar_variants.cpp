#include "bench/baselines/astar_variants.hpp"

#include <memory>

#include "bench/baselines/grid_search.hpp"
#include "bench/baselines/opencv_maps.hpp"
#include "bench/measure/timing.hpp"

namespace wayfield::bench {
namespace {

struct Terrain {
  Terrain(const OccupancyGrid& map, double room)
      : frame(map.frame()), free(free_cells(map)), forward(cells_with_room(map, room)), backward(forward) {}

  GridFrame frame;
  CellMask free;
  GridSearch forward;
  GridSearch backward;
};

/// Its path is in the grid frame.
using Variant = Attempt (*)(Terrain& terrain, Cell start, Cell goal);

Attempt plain(Terrain& terrain, Cell start, Cell goal) {
  return {terrain.forward.shortest_path(start, goal), terrain.forward.expanded_nodes()};
}

/// With the averaged heuristics of Ikeda et al. (1994), which let the searches stop soon after they meet and
/// still give the shortest route.
Attempt bidirectional(Terrain& terrain, Cell start, Cell goal) {
  const auto potential = [=](Cell cell) {
    return (octile_distance(cell, goal) - octile_distance(cell, start)) / 2;
  };
  GridSearch& forward = terrain.forward;
  GridSearch& backward = terrain.backward;
  forward.start_at(start, [=](Cell cell, double cost) { return cost + potential(cell); });
  backward.start_at(goal, [=](Cell cell, double cost) { return cost - potential(cell); });
  double shortest = kInfinity;
  Cell meeting;
  while (!forward.exhausted() && !backward.exhausted() &&
         forward.next_priority() + backward.next_priority() < shortest) {
    const Cell cell =
        (forward.expanded_nodes() <= backward.expanded_nodes() ? forward : backward).expand_next();
    if (const double length = forward.cost_to(cell) + backward.cost_to(cell); length < shortest) {
      shortest = length;
      meeting = cell;
    }
  }
  Attempt attempt{.expanded_nodes = forward.expanded_nodes() + backward.expanded_nodes()};
  if (shortest == kInfinity) return attempt;
  attempt.path = forward.path_to(meeting);
  const Polyline from_goal = backward.path_to(meeting);
  attempt.path.insert(attempt.path.end(), from_goal.rbegin() + 1, from_goal.rend());
  return attempt;
}

/// An empty corridor counts as holding one blocked cell, since the logarithm of its share is taken.
double blocked_share_of_corridor(const Terrain& terrain, Vec2 from, Vec2 to) {
  constexpr double kCorridorWidth = 2;  // m
  const int width = static_cast<int>(std::ceil(kCorridorWidth / terrain.frame.resolution()));
  const int length = static_cast<int>(std::ceil(distance(from, to)));
  const Vec2 along = unit(to - from);
  int blocked = 0;
  for (int lane = 0; lane < width; ++lane) {
    const Vec2 lane_start = from + (lane - (width - 1) / 2.0) * left_of(along);
    for (int step = 0; step < length; ++step)
      blocked += terrain.free.has(cell_at(lane_start + step * along)) ? 0 : 1;
  }
  return std::max(blocked, 1) / static_cast<double>(width * length);
}

/// f = w g + (1 - log P) h as published, with no bound on the length of the route.
Attempt density_weighted(Terrain& terrain, Cell start, Cell goal) {
  constexpr double kCostWeight = 0.4;
  const auto priority = [&](Cell cell, double cost) {
    const double density =
        cell == goal ? 1 : blocked_share_of_corridor(terrain, centre_of(cell), centre_of(goal));
    return kCostWeight * cost + (1 - std::log(density)) * octile_distance(cell, goal);
  };
  return {terrain.forward.first_path(start, goal, priority), terrain.forward.expanded_nodes()};
}

/// Both ends, and the points between them where the direction changes.
Polyline corners_of(const Polyline& path) {
  Polyline corners{path.front()};
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (path[i] - path[i - 1] != path[i + 1] - path[i]) corners.push_back(path[i]);
  }
  corners.push_back(path.back());
  return corners;
}

/// A quadratic curve replaces each corner, as far as the middle of its shorter leg. Nothing checks the
/// curves.
Attempt bezier_smoothed(Terrain& terrain, Cell start, Cell goal) {
  constexpr int kSegments = 8;
  Attempt attempt = plain(terrain, start, goal);
  if (!attempt.solved()) return attempt;
  const Polyline corners = corners_of(attempt.path);
  attempt.path = {corners.front()};
  for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
    const Vec2 corner = corners[i];
    const double reach = std::min(distance(corner, corners[i - 1]), distance(corner, corners[i + 1])) / 2;
    const Vec2 entry = corner + reach * unit(corners[i - 1] - corner);
    const Vec2 exit = corner + reach * unit(corners[i + 1] - corner);
    for (int segment = 0; segment <= kSegments; ++segment) {
      const double share = static_cast<double>(segment) / kSegments;
      attempt.path.push_back(between(between(entry, corner, share), between(corner, exit, share), share));
    }
  }
  attempt.path.push_back(corners.back());
  return attempt;
}

Attempt timed(Variant variant, Terrain& terrain, const Trip& trip) {
  const GridFrame& frame = terrain.frame;
  const Stopwatch stopwatch;
  Attempt attempt =
      variant(terrain, cell_at(frame.grid_from_map(trip.start)), cell_at(frame.grid_from_map(trip.goal)));
  attempt.ms = stopwatch.elapsed_ms();
  for (Vec2& point : attempt.path) point = frame.map_from_grid(point);
  return attempt;
}

}  // namespace

std::vector<Contender> astar_variants(const OccupancyGrid& map, double room) {
  const auto terrain = std::make_shared<Terrain>(map, room);
  const auto contender = [&](std::string name, Variant variant) {
    return Contender{std::move(name), [=](const Trip& trip) { return timed(variant, *terrain, trip); }};
  };
  return {contender("Plain A*", plain), contender("Bidirectional A*", bidirectional),
          contender("Density-weighted A*", density_weighted),
          contender("Bezier-smoothed A*", bezier_smoothed)};
}

}  // namespace wayfield::bench

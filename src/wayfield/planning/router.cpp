#include "wayfield/planning/router.hpp"

#include <array>

#include "wayfield/core/polyline.hpp"
#include "wayfield/maps/clearance.hpp"
#include "wayfield/planning/block_search.hpp"
#include "wayfield/planning/density_search.hpp"
#include "wayfield/planning/detour.hpp"
#include "wayfield/planning/ridge_search.hpp"
#include "wayfield/planning/shortcut.hpp"

namespace wayfield {
namespace {

/// The most that the density heuristic's grid route may be longer than the shortest.
constexpr double kDensityBound = 1.25;

bool passes(const DistanceField& field, const RidgeRoute& ridge, double radius) {
  return ridge.radius >= radius && is_clear(field, ridge.line, radius);
}

}  // namespace

Router::Router(const DistanceField& field, const RouterOptions& options)
    : field_(&field),
      options_(options),
      open_(field, options.safe_radius, options.preferred_radius),
      flows_(field, open_.safe().cells.rows, options.safe_radius, options.preferred_radius) {
  if (options.flow) flows_.solver(options.flow->model);
}

void Router::update(const CellRange& changed) {
  open_.update(*field_, changed);
  if (!changed.empty()) flows_.forget();
}

Route Router::route(Vec2 start, Vec2 goal) const {
  Route route;
  if (options_.flow) {
    int in_gaps = 0;
    route = flows_.route(start, goal, *options_.flow, [&](std::span<const Vec2> line) {
      Polyline tight = tightened(line, in_gaps);
      if (!tight.empty()) in_gaps += avoid_squeezes(*field_, open_, options_.hull_radius, tight);
      return tight;
    });
    route.expanded_nodes += in_gaps;
    if (!route.line.empty()) return route;
  }
  // Where the flow finds nothing, these find a way narrower than a cell, or why there is none.
  if (is_clear(*field_, Segment{start, goal}, options_.safe_radius)) {
    extend(route.line, std::array{start, goal});
  } else {
    route = search_grid(start, goal);
  }
  if (route.line.empty()) {
    const RidgeRoute ridge = search_ridge(*field_, start, goal, options_.safe_radius);
    route.expanded_nodes += ridge.expanded_nodes;
    if (!passes(*field_, ridge, options_.safe_radius))
      return {{}, ridge.tightest, ridge.radius, route.expanded_nodes};
    route.line = taut(ridge.line);
  }
  route.expanded_nodes += avoid_squeezes(*field_, open_, options_.hull_radius, route.line);
  return route;
}

Route Router::search_grid(Vec2 start, Vec2 goal) const {
  const CellSet& open = open_.safe().cells;
  const auto from = open_.safe().nearest(start);
  const auto to = open_.safe().nearest(goal);
  if (!from || !to) return {};
  GridRoute grid = search_by_blocks(open_.safe(), *from, *to);
  Route route{.line = {}, .expanded_nodes = grid.expanded_nodes};
  if (grid.line.empty()) return route;
  if (options_.density_corridor) {
    GridRoute greedy = search_by_density(open.rows, field_->free_cells(), *from, *to,
                                         *options_.density_corridor, kDensityBound * length_of(grid.line));
    route.expanded_nodes += greedy.expanded_nodes;
    if (!greedy.line.empty()) grid = std::move(greedy);
  }

  Polyline line{start};
  extend(line, grid.line);
  extend(line, goal);
  route.line = tightened(line, route.expanded_nodes);
  return route;
}

Polyline Router::tightened(std::span<const Vec2> line, int& expanded_nodes) const {
  Polyline pulled = taut(line);
  return is_clear(*field_, pulled, options_.safe_radius) ? pulled : centred_in_gaps(pulled, expanded_nodes);
}

Polyline Router::taut(std::span<const Vec2> line) const {
  // Smoothing needs to know which side of a corner the line is on, even for a point.
  constexpr double kLeastRadius = 0.2;
  return pull_taut(*field_, line, std::max(options_.safe_radius, kLeastRadius));
}

/// Swaps each stretch that is not clear for the ridge between its ends. Empty if one has no way through.
Polyline Router::centred_in_gaps(std::span<const Vec2> line, int& expanded_nodes) const {
  Polyline centred{line.front()};
  const auto bridge_to = [&](Vec2 point) {
    if (distance(centred.back(), point) < kDistanceTolerance) return true;
    const RidgeRoute ridge = search_ridge(*field_, centred.back(), point, options_.safe_radius);
    expanded_nodes += ridge.expanded_nodes;
    extend(centred, ridge.line);
    return passes(*field_, ridge, options_.safe_radius);
  };
  for (std::size_t i = 1; i < line.size(); ++i) {
    const bool whole = is_clear(*field_, Segment{line[i - 1], line[i]}, options_.safe_radius);
    const int steps = whole ? 1 : 1 + static_cast<int>(distance(line[i - 1], line[i]) / 2);
    for (int step = 0; step < steps; ++step) {
      const Segment piece{between(line[i - 1], line[i], static_cast<double>(step) / steps),
                          between(line[i - 1], line[i], static_cast<double>(step + 1) / steps)};
      if (!whole && !is_clear(*field_, piece, options_.safe_radius)) continue;
      if (!bridge_to(piece.from)) return {};
      extend(centred, piece.to);
    }
  }
  return bridge_to(line.back()) ? taut(centred) : Polyline{};
}

}  // namespace wayfield

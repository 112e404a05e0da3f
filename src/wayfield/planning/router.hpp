#pragma once

#include <optional>

#include "wayfield/planning/flow_router.hpp"
#include "wayfield/planning/open_cells.hpp"

namespace wayfield {

struct RouterOptions {
  double hull_radius = 0;
  double safe_radius = 0;
  double preferred_radius = 0;
  /// Asks for the density heuristic, with a corridor this wide.
  std::optional<double> density_corridor{};
  std::optional<FlowOptions> flow{};
};

/// Decides which way a disc goes round the obstacles. It finds a way whenever there is one.
class Router {
 public:
  /// The field must outlive the router.
  Router(const DistanceField& field, const RouterOptions& options);

  /// Call it with what DistanceField::update returned.
  void update(const CellRange& changed);

  /// The disc must fit at both points.
  [[nodiscard]] Route route(Vec2 start, Vec2 goal) const;

  [[nodiscard]] const FlowRouter& flows() const { return flows_; }

 private:
  [[nodiscard]] Route search_grid(Vec2 start, Vec2 goal) const;
  /// Taut and clear, or empty.
  [[nodiscard]] Polyline tightened(std::span<const Vec2> line, int& expanded_nodes) const;
  [[nodiscard]] Polyline taut(std::span<const Vec2> line) const;
  [[nodiscard]] Polyline centred_in_gaps(std::span<const Vec2> line, int& expanded_nodes) const;

  const DistanceField* field_;
  RouterOptions options_;
  OpenCells open_;
  FlowRouter flows_;
};

}  // namespace wayfield

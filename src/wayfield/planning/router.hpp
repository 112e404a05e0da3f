#pragma once

#include <optional>

#include "wayfield/planning/open_cells.hpp"

namespace wayfield {

/// In the grid frame.
struct Route {
  Polyline line;      ///< Taut, and clear for the safe radius. Empty if there is no way.
  Vec2 tightest{};    ///< Without a line: the narrowest place on the widest way,
  double radius = 0;  ///< and the largest disc that passes there.
  int expanded_nodes = 0;
};

struct RouterOptions {
  double hull_radius = 0;
  double safe_radius = 0;
  double preferred_radius = 0;
  /// Asks for the density heuristic, with a corridor this wide.
  std::optional<double> density_corridor{};
};

/// Decides which way a disc goes round the obstacles. It finds a way whenever there is one.
class Router {
 public:
  /// The field must outlive the router.
  Router(const DistanceField& field, const RouterOptions& options);

  /// Call it with what DistanceField::update returned.
  void update(const CellRange& changed) { open_.update(*field_, changed); }

  /// The disc must fit at both points.
  [[nodiscard]] Route route(Vec2 start, Vec2 goal) const;

 private:
  [[nodiscard]] Route search_grid(Vec2 start, Vec2 goal) const;
  [[nodiscard]] Polyline taut(std::span<const Vec2> line) const;
  [[nodiscard]] Polyline centred_in_gaps(std::span<const Vec2> line, int& expanded_nodes) const;

  const DistanceField* field_;
  RouterOptions options_;
  OpenCells open_;
};

}  // namespace wayfield

#pragma once

#include <array>
#include <mutex>

#include "wayfield/planning/flow.hpp"
#include "wayfield/planning/route.hpp"

namespace wayfield {

/// What a field that is fitted to one trip must cover, and may cost.
struct FlowTrip {
  Vec2 from;
  Polyline way;  ///< To the goal, if one is known.
  int most_leaves;
};

/// Keeps a map's flow solvers, and finds routes and fields with them, in the grid frame.
class FlowRouter {
 public:
  /// Makes a line taut and clear, or returns an empty one.
  using Tighten = std::function<Polyline(std::span<const Vec2>)>;

  /// The field and the open cells must outlive it.
  FlowRouter(const DistanceField& field, const BitGrid& open, double safe_radius, double preferred_radius);

  /// Factorises the whole map, unless that has been done.
  std::shared_ptr<const FlowSolver> solver(FlowModel model) const;
  /// Call it when the map has changed.
  void forget() { solvers_ = {}; }

  /// Without a line if the mesh does not join the two.
  [[nodiscard]] Route route(Vec2 start, Vec2 goal, const FlowOptions& options, const Tighten& tighten) const;

  /// Null if the mesh has no place for the goal, or a trip is too intricate to solve within its bound.
  [[nodiscard]] std::shared_ptr<const Flow> flow_to(Vec2 goal, const std::optional<FlowTrip>& trip,
                                                    std::span<const Eddy> eddies) const;

 private:
  [[nodiscard]] std::optional<FlowMesh> mesh_for_trip(const FlowTrip& trip, Vec2 goal,
                                                      std::span<const Eddy> eddies) const;

  const DistanceField* field_;
  const BitGrid* open_;
  double safe_radius_;
  double preferred_radius_;
  mutable std::mutex mutex_;
  mutable std::array<std::shared_ptr<const FlowSolver>, 2> solvers_;
};

/// Whether the two lines, which share their ends, have no blocked cell between them.
bool pass_on_same_sides(const BitGrid& free, std::span<const Vec2> a, std::span<const Vec2> b);

}  // namespace wayfield

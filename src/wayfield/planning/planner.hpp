#pragma once

#include <memory>
#include <optional>
#include <span>

#include "wayfield/core/mover.hpp"
#include "wayfield/core/vehicle.hpp"
#include "wayfield/maps/occupancy_grid.hpp"
#include "wayfield/planning/flow_field.hpp"
#include "wayfield/planning/plan.hpp"

namespace wayfield {

enum class Heuristic {
  kDistance,  ///< Near-shortest, and the fastest.
  kDensity,   ///< The obstacle-density weighting of Wang et al. (2026), bounded in length.
};

struct PlannerOptions {
  /// m from the hull, taken where there is room. 0 asks for the shortest route. The default is the vehicle's
  /// clearance plus half its width.
  std::optional<double> preferred_clearance{};
  /// Lets routes cross unknown cells and leave the map.
  bool allow_unknown = false;
  Heuristic heuristic = Heuristic::kDistance;
  /// Plans by fluid flow, in place of A*.
  std::optional<FlowOptions> flow{};
};

/// The new state of the map's cell at `position`, in metres.
struct MapChange {
  Vec2 position;
  Occupancy occupancy = Occupancy::kOccupied;
};

/// Fits a field to one trip, at the cost of a factorisation of its own.
struct FlowScope {
  /// Ten seconds on, and as far back, since people turn round.
  static Segment way_of(const Mover& mover) {
    return {mover.position - 10 * mover.velocity, mover.position + 10 * mover.velocity};
  }

  /// The field then covers only as much of the map as it needs to lead from here. There is none if that is
  /// too intricate to solve within a control cycle.
  std::optional<Vec2> from{};
  /// The flow bends round the ways of these. They close no way.
  std::span<const Mover> movers{};
  /// A known way from `from` to the goal. The field then covers only the ground round that.
  std::span<const Vec2> way{};
  int most_squares = 80'000;  ///< Of the mesh, with `from`. A solve takes about a microsecond for each.
};

/// Plans routes for one vehicle on one map. Any number of threads may call the const methods at once.
class Planner {
 public:
  /// Does the work that every query shares, and keeps no reference to its arguments.
  /// Throws InputError on a bad vehicle or option.
  Planner(const OccupancyGrid& map, const GroundVehicle& vehicle, const PlannerOptions& options = {});
  Planner(Planner&&) noexcept;
  Planner& operator=(Planner&&) noexcept;
  ~Planner();

  /// A route from start to goal, or the reason that there is none. Throws InputError on a number that is not
  /// finite.
  [[nodiscard]] Plan plan(const Waypoint& start, const Waypoint& goal) const;
  /// One route through two or more waypoints, in order.
  [[nodiscard]] Plan plan(std::span<const Waypoint> waypoints) const;

  /// The field that leads to a goal; empty if the vehicle does not fit there. It needs no flow options.
  [[nodiscard]] std::optional<FlowField> flow_to(Vec2 goal, const FlowScope& scope = {}) const;

  /// Takes in changed cells, at a cost that follows the area that they affect. The next flow is solved
  /// afresh. Ignores those off the map.
  void update(std::span<const MapChange> changes);
  /// For a control loop, as one new cell on open ground can be the nearest to millions. It works on about
  /// `most_cells` a call, and keeps what changes it cannot start on. Plan only once it has returned true.
  bool update_in_part(std::span<const MapChange> changes, std::int64_t most_cells);

  /// Metres from the hull to the nearest blocked cell: at one pose, and the least anywhere along a path.
  /// A `limit` on the answer makes it much quicker far from anything.
  [[nodiscard]] double clearance_at(const Pose2& pose, double limit = kInfinity) const;
  [[nodiscard]] double min_clearance(const Path& path) const;

  [[nodiscard]] const GroundVehicle& vehicle() const;
  /// The options in use, with every default filled in.
  [[nodiscard]] const PlannerOptions& options() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wayfield

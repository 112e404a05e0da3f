#include "bench/baselines/goal_seeker.hpp"
#include "bench/baselines/grid_search.hpp"
#include "bench/baselines/opencv_maps.hpp"
#include "bench/baselines/plain_drivers.hpp"
#include "wayfield/core/polyline.hpp"

namespace wayfield::bench {
namespace {

class AstarDriver final : public GoalSeeker {
 public:
  AstarDriver(const Scenario& scenario, bool replans)
      : GoalSeeker(scenario), map_(*scenario.mission.map), replans_(replans) {}

 private:
  static constexpr double kLookAhead = 0.8;               // m
  static constexpr double kPivotBeyond = to_radians(45);  // of bearing
  /// Of the room that a path is planned with. Without it, noise would block a path that grazes an obstacle.
  static constexpr double kSlack = 0.15;  // m

  Twist command_toward(Vec2 goal, const Motion& next) override {
    const Vec2 here = next.pose.position;
    const std::vector<Vec2> seen = replans_ ? echoes() : std::vector<Vec2>();
    if (goal != goal_ || path_.size() < 2 || is_blocked_by(seen)) path_ = planned(here, goal, seen);
    goal_ = goal;
    if (path_.size() < 2) return {};

    const MeasuredPolyline measured(path_);
    const double along = measured.project(here);
    const Vec2 aim =
        relative_to(next.pose, {measured.at(std::min(along + kLookAhead, measured.length()))}).position;
    path_ = measured.part(along, measured.length());
    const MotionLimits& limits = vehicle().limits;
    if (std::abs(heading_of(aim)) > kPivotBeyond) return {0, std::copysign(limits.max_turn_rate, aim.y)};
    const double curvature = 2 * aim.y / squared_norm(aim);
    const double speed = std::min(speed_toward(goal, here), limits.max_turn_rate / std::abs(curvature));
    return {speed, speed * curvature};
  }

  [[nodiscard]] double room() const { return vehicle().footprint.enclosing_radius() + vehicle().clearance; }

  [[nodiscard]] bool is_blocked_by(std::span<const Vec2> seen) const {
    return std::ranges::any_of(path_, [&](Vec2 point) {
      return std::ranges::any_of(
          seen, [&](Vec2 echo) { return squared_norm(echo - point) < squared(room() - kSlack); });
    });
  }

  /// A vehicle that is too near something starts from the nearest cell with room.
  static std::optional<Cell> way_out(const CellMask& passable, Cell from, int reach) {
    std::optional<Cell> nearest;
    const auto gap = [&](Cell cell) { return norm(corner_of(cell - from)); };
    for (int y = from.y - reach; y <= from.y + reach; ++y) {
      for (int x = from.x - reach; x <= from.x + reach; ++x) {
        if (passable.has({x, y}) && (!nearest || gap({x, y}) < gap(*nearest))) nearest = {x, y};
      }
    }
    return nearest;
  }

  [[nodiscard]] Polyline planned(Vec2 from, Vec2 to, std::span<const Vec2> seen) const {
    const GridFrame& frame = map_.frame();
    const auto cell_of = [&](Vec2 point) { return cell_at(frame.grid_from_map(point)); };
    OccupancyGrid known = map_;
    for (const Vec2 echo : seen) {
      if (known.cells().contains(cell_of(echo))) known[cell_of(echo)] = Occupancy::kOccupied;
    }
    const CellMask passable = cells_with_room(known, room());
    const std::optional<Cell> start =
        way_out(passable, cell_of(from), floor_to_int(room() / frame.resolution()));
    if (!start) return {};
    GridSearch search(passable);
    Polyline path = search.shortest_path(*start, cell_of(to));
    for (Vec2& point : path) point = frame.map_from_grid(point);
    return path;
  }

  OccupancyGrid map_;
  bool replans_;
  Vec2 goal_;
  Polyline path_;  ///< What is left of it.
};

}  // namespace

std::unique_ptr<VehicleSoftware> blind_astar_driver(const Scenario& scenario) {
  return std::make_unique<AstarDriver>(scenario, false);
}

std::unique_ptr<VehicleSoftware> replanning_astar_driver(const Scenario& scenario) {
  return std::make_unique<AstarDriver>(scenario, true);
}

}  // namespace wayfield::bench

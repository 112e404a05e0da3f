#pragma once

#include "wayfield/control/route_follower.hpp"
#include "wayfield/navigation/flow_guide.hpp"

namespace wayfield {

/// Holds the route that a vehicle follows, and changes it no more than it must as the map changes.
/// By flow, the route is the field's course from where the vehicle was. If it is pushed off, the same field
/// gives another.
class RouteKeeper {
 public:
  RouteKeeper(const OccupancyGrid& map, const GroundVehicle& vehicle, bool allow_unknown, double period,
              bool by_flow);

  /// The next goal, which is to be reached within `tolerance`, and the one after it to curve toward.
  void head_for(Vec2 goal, std::optional<Vec2> then, double tolerance);
  void park_at(const Pose2& pose);
  /// Asks for a new route from where the vehicle is, however it compares with the old.
  void start_afresh();

  /// Starts again on another map.
  void move_to(const OccupancyGrid& map);

  /// In place of update(), while no route is wanted.
  void take_in(std::span<const MapChange> changes);
  /// Call it every cycle.
  void update(std::span<const MapChange> changes, std::span<const Mover> movers, const Motion& motion,
              double time);

  /// Empty if there is no route; why_none() then says why.
  [[nodiscard]] std::optional<RouteFollower>& follower() { return follower_; }
  [[nodiscard]] const std::string& why_none() const { return why_none_; }
  /// While the planner is taking in a large change, the route stays as it is, even if there is none.
  [[nodiscard]] bool is_catching_up() const { return is_catching_up_; }
  /// Where the flow's course would not do, the route comes from A*.
  [[nodiscard]] bool is_by_flow() const { return course_.has_value(); }
  [[nodiscard]] const Path& route() const { return route_; }
  [[nodiscard]] int routes_planned() const { return routes_planned_; }
  /// How much further from the point anything blocked is than a route must keep; negative if it is closer.
  /// It is capped at a little over the hull's radius.
  [[nodiscard]] double room_at(Vec2 point) const;
  /// The same for the whole hull, at any heading.
  [[nodiscard]] double room_to_turn_at(Vec2 point) const;

 private:
  struct Proposal : Plan {
    std::optional<FlowGuide::Course> course{};
  };

  static Proposal proposal_of(FlowGuide::Course course);
  [[nodiscard]] Vec2 roomy_point_near(Vec2 point, double within) const;
  [[nodiscard]] Proposal plan_from(const Pose2& pose) const;
  [[nodiscard]] bool is_on_route(const Mover& mover) const;
  [[nodiscard]] Proposal extended_route() const;
  [[nodiscard]] double room_lost_ahead() const;
  void steer_round(std::span<const Mover> movers, Vec2 position, double time);
  void reconsider(const Motion& motion, double time);
  void adopt(Proposal plan, double time);

  GroundVehicle vehicle_;
  double period_;
  Planner planner_;
  Vec2 goal_;
  std::optional<double> goal_heading_;
  std::optional<Vec2> then_;
  double tolerance_ = 0;
  bool goal_changed_ = false;

  bool by_flow_;
  bool by_astar_for_now_ = false;  ///< For a refuge, or after the flow has led it to a standstill.
  FlowGuide flows_;
  std::optional<FlowGuide::Course> course_;
  double next_stretch_at_ = kInfinity;  ///< m along the route
  bool field_is_stale_ = true;
  double last_stirred_ = -kInfinity;

  Path route_;
  std::optional<RouteFollower> follower_;
  double goal_along_ = 0;
  std::vector<float> planned_room_;  ///< At even steps along the route, when it was planned.
  std::string why_none_;
  int routes_planned_ = 0;
  double last_planned_ = -kInfinity;
  std::optional<double> long_way_since_;
  bool map_opened_ = false;
  bool map_closed_ = false;
  bool opens_ = false;  ///< These two are of the changes that the planner has yet to start on.
  bool closes_ = false;
  bool is_catching_up_ = false;
};

}  // namespace wayfield

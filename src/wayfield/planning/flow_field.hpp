#pragma once

#include <memory>
#include <optional>

#include "wayfield/maps/cell.hpp"

namespace wayfield {

class Flow;

/// A Darcy flow that drains to one goal from everywhere that can reach it, in the map's frame. It is a
/// snapshot that never changes, so copies are cheap, and any number of robots and threads may share one.
class FlowField {
 public:
  /// Planner::flow_to makes these. `lookahead` is in metres.
  FlowField(std::shared_ptr<const Flow> flow, const GridFrame& frame, double lookahead);

  [[nodiscard]] Vec2 goal() const;
  /// These two are empty where no way leads to the goal. The pressure falls to 0 there.
  [[nodiscard]] std::optional<double> pressure_at(Vec2 position) const;
  /// A unit vector toward the middle of the stream a little way on. It is 0 at the
  /// goal.
  [[nodiscard]] std::optional<Vec2> direction_at(Vec2 position) const;

  /// Where those directions lead, up to the goal or for `longest` metres; empty if nowhere.
  [[nodiscard]] Polyline course_from(Vec2 position, double longest = kInfinity) const;
  /// The bare streamline to the goal, along which the pressure never rises; empty if there is none.
  [[nodiscard]] Polyline streamline_from(Vec2 position) const;

 private:
  std::shared_ptr<const Flow> flow_;
  GridFrame frame_;
  double lookahead_;  ///< cells
};

}  // namespace wayfield

#pragma once

#include "wayfield/planning/planner.hpp"

namespace wayfield {

/// Makes routes by flow within a control cycle. A solve grows with the ground that it covers, so on a long
/// trip the flow drains to a point some way along the shortest route, and the rest of that follows.
class FlowGuide {
 public:
  struct Course {
    Path path;
    FlowField field;
    Polyline way;  ///< The stretch of the shortest route that the field stands for.
    Track rest;    ///< What is left of that route after it.
    double length_by_flow = 0;
  };

  /// `cell` is the side of the map's cells, in metres.
  FlowGuide(const GroundVehicle& vehicle, double period, double cell);

  /// Empty where the flow's course is not clear, or goes far round. `known` is used again if it leads there.
  [[nodiscard]] std::optional<Course> course_for(const Planner& planner, Vec2 start, const Path& shortest,
                                                 const std::optional<FlowField>& known) const;
  /// The same trip from `start`, bent round movers. Empty unless the vehicle and all the new course are out
  /// of their way, and the old one is not.
  [[nodiscard]] std::optional<Course> bent_round(std::span<const Mover> movers, const Planner& planner,
                                                 const Course& old, Vec2 start) const;

 private:
  [[nodiscard]] std::optional<Course> course_in(std::optional<FlowField> field, const Planner& planner,
                                                Vec2 start, Polyline way, Track rest) const;

  MotionLimits limits_;
  double size_;  ///< The hull's radius with its clearance.
  double clearance_;
  double longest_stretch_;
  int most_squares_;
};

}  // namespace wayfield

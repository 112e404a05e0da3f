#pragma once

#include <optional>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// Flight at one turn rate through air that drifts: a line, an arc, or in wind a trochoid.
struct Manoeuvre {
  Pose2 start;           ///< Over the ground, with the heading of the nose.
  double duration = 0;   ///< s
  double airspeed = 0;   ///< m/s; 0 for a multirotor's pause at a corner
  double turn_rate = 0;  ///< rad/s, anticlockwise
  Vec2 wind{};           ///< m/s
  bool camera = false;   ///< It takes pictures throughout.

  [[nodiscard]] Pose2 at(double time) const;
  [[nodiscard]] Pose2 end() const { return at(duration); }
  /// Over the ground.
  [[nodiscard]] Vec2 velocity_at(double time) const {
    return airspeed * direction(start.heading + turn_rate * time) + wind;
  }
  /// Equal steps of time, each `step` metres over the ground at most.
  [[nodiscard]] int steps_of(double step) const;
  /// m over the ground
  [[nodiscard]] double length() const;
};

/// Each starts where the one before it ends.
using FlightPath = std::vector<Manoeuvre>;

double duration_of(const FlightPath& path);
double length_of(const FlightPath& path);
/// Points at most `step` metres apart, with the ends of every manoeuvre.
Polyline ground_track(const FlightPath& path, double step);

/// A place to fly through. Without a course, any will do.
struct Gate {
  Vec2 position;
  std::optional<double> course{};  ///< rad; of the track over the ground, anticlockwise from east
};

}  // namespace wayfield

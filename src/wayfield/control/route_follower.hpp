#pragma once

#include "wayfield/core/motion.hpp"
#include "wayfield/core/path.hpp"

namespace wayfield {

/// Keeps the vehicle's place along a route, and gives the command that tracks it.
class RouteFollower {
 public:
  /// The route at short steps. There are two at a pivot.
  struct Station {
    double along = 0;
    Pose2 pose;
    double curvature = 0;
    double top_speed = 0;  ///< From which all that lies ahead can be met with something in hand.
  };

  RouteFollower(const Path& route, const GroundVehicle& vehicle, double period);

  /// Moves the place on to the point nearest to the vehicle, looking only a little way ahead, and past a
  /// pivot only once the vehicle is there.
  void advance_to(const Pose2& pose);

  /// The velocity that leads on along the route, and back on to it.
  struct Aim {
    double speed;       ///< Less where the vehicle must turn first.
    double off_course;  ///< rad, from the vehicle's heading
    double on_course;   ///< 1 if it faces the right way, and 0 if it must pivot.
  };

  /// For a vehicle at its place, that is to be at rest within `stop_within` metres.
  [[nodiscard]] Aim aim(const Motion& motion, double stop_within) const;
  [[nodiscard]] Twist command(const Motion& motion, double stop_within) const;

  [[nodiscard]] double along() const { return along_; }
  [[nodiscard]] double remaining() const { return stations_.back().along - along_; }
  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] Station ahead(double metres) const;

 private:
  void add_stretch(std::span<const PathPoint> points);
  void limit_speeds();
  [[nodiscard]] double to_stretch_end() const { return stations_[stretch_ends_[stretch_]].along - along_; }

  MotionLimits limits_;
  double hull_radius_;
  double period_;
  double spacing_;
  std::vector<Station> stations_;
  std::vector<std::size_t> stretch_ends_;  ///< The last station before each pivot, and the last of all.
  std::size_t stretch_ = 0;
  std::size_t station_ = 0;
  double along_ = 0;
};

/// The time over which an error in heading is steered out.
double settling_time(const MotionLimits& limits, double period);

/// The most speed from which a base stops gently within `metres`, a period late.
double speed_to_stop_within(double metres, double max_acceleration, double period);

/// The command that turns a base on the spot by `angle`; a stop once that is under 3 degrees.
Twist pivot_by(double angle, const MotionLimits& limits, double period);

}  // namespace wayfield

#pragma once

#include "wayfield/core/motion.hpp"
#include "wayfield/core/path.hpp"

namespace wayfield {

/// Keeps the vehicle's place along a route, and gives the command that tracks it.
class RouteFollower {
 public:
  /// The route at even steps.
  struct Station {
    Pose2 pose;
    double curvature = 0;
    double top_speed = 0;  ///< From which all that lies ahead can be met with something in hand.
  };

  RouteFollower(const Path& route, const GroundVehicle& vehicle, double period);

  /// Moves the place on to the point nearest to `position`, looking only a little way ahead.
  void advance_to(Vec2 position);

  /// For a vehicle at its place, that is to be at rest within `stop_within` metres.
  [[nodiscard]] Twist command(const Motion& motion, double stop_within) const;

  [[nodiscard]] double along() const { return along_; }
  [[nodiscard]] double remaining() const { return length_ - along_; }
  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] Station ahead(double metres) const;

 private:
  void limit_speeds();

  MotionLimits limits_;
  double hull_radius_;
  double period_;
  double length_;
  double spacing_ = 0;
  std::vector<Station> stations_;
  double along_ = 0;
};

/// The most speed from which a base stops gently within `metres`, a period late.
double speed_to_stop_within(double metres, double max_acceleration, double period);

}  // namespace wayfield

#pragma once

#include <optional>

#include "wayfield/control/route_follower.hpp"

namespace wayfield {

/// The law of Baziyad et al. (2026): the acceleration is Kp e + Kd ė, where e is the flow's velocity less the
/// vehicle's. The flow is read on the course that the vehicle is expected on, and leans back toward it. Else
/// a millimetre at a parting of the flow would send it another way than the one that was checked for movers.
class FlowFollower {
 public:
  FlowFollower(const GroundVehicle& vehicle, double period);

  /// For a vehicle at its place on the course, that is to be at rest within `stop_within` metres.
  Twist command(const RouteFollower& course, const Motion& motion, double stop_within = kInfinity);

 private:
  MotionLimits limits_;
  double period_;
  std::optional<Vec2> last_error_;  ///< In the vehicle's frame.
};

/// A field's course as a path, with the mesh's unevenness smoothed out. It is not checked.
Path path_along(Polyline course, const MotionLimits& limits);

}  // namespace wayfield

#pragma once

#include "wayfield/control/route_follower.hpp"
#include "wayfield/core/mover.hpp"

namespace wayfield {

/// The lines that movers have lately gone along. One that has passed, or is out of sight, may come back, so a
/// vehicle that waits for another must not do so there.
class LaneMemory {
 public:
  void note(std::span<const Mover> movers, double time);

  /// Where to stop for `mover` in place of `wanted`, in metres along the route, so as to stand in no lane.
  [[nodiscard]] double place_to_stop(double wanted, const Mover& mover, const RouteFollower& route,
                                     double speed, const GroundVehicle& vehicle) const;

 private:
  struct Lane {
    Segment line;
    double radius;
    double time;
  };

  static Lane lane_of(const Mover& mover, double time);

  std::vector<Lane> lanes_;
};

}  // namespace wayfield

#pragma once

#include "wayfield/control/route_follower.hpp"
#include "wayfield/core/mover.hpp"

namespace wayfield {

/// The lines that movers have lately gone along. One that has passed, or is out of sight, may come back, so a
/// vehicle that waits for another must not do so there.
class LaneMemory {
 public:
  void note(std::span<const Mover> movers, double time);
  /// A course that rests on few sightings is unsure, so one that is roughly along a lane is taken to be that
  /// lane's.
  [[nodiscard]] Mover steadied(Mover mover) const;

  /// Where to stop for `mover` in place of `wanted`, in metres along the route, so as to stand in no lane.
  [[nodiscard]] double place_to_stop(double wanted, const Mover& mover, const RouteFollower& route,
                                     double speed, const GroundVehicle& vehicle) const;
  /// Whether a stop begun now would end in a lane that the route crosses.
  [[nodiscard]] bool would_stop_in_one(const RouteFollower& route, double speed,
                                       const GroundVehicle& vehicle) const;

 private:
  struct Lane {
    Segment line;
    double radius;
    double speed;
    double time;
    Vec2 first_seen;

    [[nodiscard]] bool holds(const Mover& mover) const;
    /// From the disc that encloses the hull. Infinite if it runs along the route, as nowhere is clear of
    /// that.
    [[nodiscard]] double gap_from(const Pose2& pose, const GroundVehicle& vehicle) const;
  };

  static Lane lane_of(const Mover& mover, double time, Vec2 first_seen);

  std::vector<Lane> lanes_;
};

}  // namespace wayfield

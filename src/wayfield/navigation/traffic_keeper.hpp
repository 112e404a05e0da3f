#pragma once

#include "wayfield/control/lane_memory.hpp"
#include "wayfield/control/right_of_way.hpp"

namespace wayfield {

/// Keeps a ground vehicle out of the way of movers from one cycle to the next: whom it waits for and where,
/// and the refuge that it makes for when one comes along its route.
class TrafficKeeper {
 public:
  TrafficKeeper(GroundVehicle vehicle, double period) : vehicle_(std::move(vehicle)), period_(period) {}

  /// The movers as the other members should be given them.
  [[nodiscard]] std::vector<Mover> steadied(std::vector<Mover> movers) const;
  /// Call it each cycle on a route, with the speed and the movers as they will be when the command starts.
  void watch(const RouteFollower& route, double speed, std::span<const Mover> movers, double time);
  /// Call it after watch(). Returns whether the refuge has changed. `room_at` is as find_refuge() takes it.
  bool reconsider_refuge(const RouteFollower& route, const Pose2& pose, std::span<const Mover> movers,
                         const std::function<double(Vec2)>& room_at, double time);
  void leave_refuge() { refuge_.reset(); }
  void forget_yielding() { yielding_ = {}; }

  [[nodiscard]] const Yielding& yielding() const { return yielding_; }
  [[nodiscard]] const std::optional<Pose2>& refuge() const { return refuge_; }
  /// Whether the vehicle is where it is to wait.
  [[nodiscard]] bool holds(const RouteFollower& route) const;
  /// Whether a stop begun now would end where a mover is going, or has lately gone.
  [[nodiscard]] bool forbids_a_stop(const RouteFollower& route, double speed,
                                    std::span<const Mover> movers) const;
  /// For a vehicle that is held: the move on the spot that leaves the mover more room, or a stop.
  [[nodiscard]] Twist make_room(const Pose2& pose) const;

 private:
  GroundVehicle vehicle_;
  double period_;
  Yielding yielding_;
  LaneMemory lanes_;
  std::optional<Pose2> refuge_;
  double stay_aside_until_ = 0;
};

}  // namespace wayfield

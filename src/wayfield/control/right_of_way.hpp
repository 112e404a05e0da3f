#pragma once

#include <functional>
#include <optional>

#include "wayfield/control/route_follower.hpp"
#include "wayfield/core/mover.hpp"

namespace wayfield {

struct Yielding {
  double stop_within = kInfinity;  ///< m along the route
  std::optional<Mover> to{};
  bool in_its_way = false;  ///< Neither stopping nor going on gets the vehicle out of this mover's way.
  bool escaping = false;
  /// All the movers but those that the vehicle must drive on to escape, as a stop would be in their way.
  std::vector<Mover> to_brake_for{};
};

/// Movers always have right of way. The vehicle passes ahead of one only with time to spare, and otherwise
/// waits short of the strip that the mover will sweep. `before` is the last answer.
Yielding give_way(const RouteFollower& route, double speed, std::span<const Mover> movers,
                  const GroundVehicle& vehicle, const Yielding& before);

/// Whether the mover's line runs more across the vehicle's heading than along it, and ahead of its centre.
bool crosses_ahead(const Mover& mover, const Pose2& pose);
/// Metres that the vehicle should reverse to be clear of such a mover; 0 for any other, and if it is clear.
double way_to_back_off(const Mover& mover, const Pose2& pose, const GroundVehicle& vehicle);

/// Seconds until the mover is level with `position`; 0 if it has passed or is far from doing so.
double time_to_pass(const Mover& mover, Vec2 position);

/// A pose, side on to the mover, that is well out of the mover's way and quick to reach, where `room_at` is
/// not negative. There is none until the mover's course is clear.
std::optional<Pose2> find_refuge(const Mover& mover, const Pose2& pose, const GroundVehicle& vehicle,
                                 const std::function<double(Vec2)>& room_at);

}  // namespace wayfield

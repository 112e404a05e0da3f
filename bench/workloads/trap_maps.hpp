#pragma once

#include <vector>

#include "bench/workloads/workload.hpp"
#include "wayfield/core/vehicle.hpp"

namespace wayfield::bench {

/// 350 by 350 cells of 3 cm. A wall with one door, 0.8 to 1 m wide, parts a room with a U that opens away
/// from the door from a room of posts and crates.
struct TrapMap {
  static constexpr double kResolution = 0.03;  ///< m
  static constexpr double kRadius = 0.26;      ///< m
  static constexpr double kClearance = 0.05;   ///< m
  /// The same margin for a peer, which measures to the centres of blocked cells and not their edges.
  static constexpr double kPeerRoom = kRadius + kClearance + kResolution / 2;

  static GroundVehicle robot();

  OccupancyGrid map;
  Trip out_of_trap;             ///< And through the door and the clutter.
  Trip through_clutter;         ///< Within one room.
  std::vector<Trip> crossings;  ///< Each from a new start to a new goal, at the far ends of the two rooms.
};

std::vector<TrapMap> trap_maps(int count);

}  // namespace wayfield::bench

#pragma once

#include <memory>

#include "wayfield/simulation/simulate.hpp"

namespace wayfield::bench {

// The rivals of the Driver in Wang et al. (2026). They trust the pose that they are told, and take every echo
// for a fixed thing.

/// Plain A* on the map, followed by pure pursuit. It does not use the lidar.
std::unique_ptr<VehicleSoftware> blind_astar_driver(const Scenario& scenario);

/// The same, but it searches again whenever recent echoes block its path, and stands while there is none.
std::unique_ptr<VehicleSoftware> replanning_astar_driver(const Scenario& scenario);

/// DWA with no route and no map, which heads for each goal in turn.
std::unique_ptr<VehicleSoftware> dwa_only_driver(const Scenario& scenario);

}  // namespace wayfield::bench

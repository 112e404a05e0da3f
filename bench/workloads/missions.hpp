#pragma once

#include "wayfield/simulation/scenario.hpp"

namespace wayfield::bench {

/// The built-in one, but with a clearance that lets it pass an obstacle within a lane.
GroundVehicle orchard_vehicle();

/// Up one lane, down the next and back to the start, between rows 4 m apart. On no map are a crate in the
/// first lane, a pole 5 cm thick in the second, and a worker who crosses both. Each of the first two reaches
/// to between 0.2 and 0.7 m from the middle of its lane.
Scenario orchard_mission(unsigned seed);

inline constexpr double kSurpriseRange = 2.5;  ///< m

/// A straight run over open ground at a crate that is on no map, with a lidar that sees only kSurpriseRange.
/// The pose is exact, so that the vehicle holds a steady course until it reacts.
Scenario surprise_mission(unsigned seed);

}  // namespace wayfield::bench

#pragma once

#include <vector>

#include "wayfield/control/dwa.hpp"

namespace wayfield::bench {

/// What one choice of a command starts from.
struct DwaScene {
  Twist current;
  Twist wanted;
  std::vector<Hazard> hazards;
};

inline constexpr double kHazardSpacing = 0.05;  ///< m along a surface

Dwa dwa_for(const GroundVehicle& vehicle);

/// The vehicle drives, pivots or reverses among one to six straight surfaces, and at times a mover. Like the
/// Driver, it leaves out the points that no stop could come near.
std::vector<DwaScene> dwa_scenes(const GroundVehicle& vehicle, int count, unsigned seed);

}  // namespace wayfield::bench

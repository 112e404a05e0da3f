#pragma once

#include "wayfield/estimation/placed_scan.hpp"

namespace wayfield {

/// Cuts the hits on things that overlap in the view at each notch of their outline, so that every part bulges
/// toward the lidar as one convex thing does. The parts with most hits come first, and each runs from right
/// to left.
std::vector<Polyline> lobes_of(Polyline hits, const PlacedScan& scan);

}  // namespace wayfield

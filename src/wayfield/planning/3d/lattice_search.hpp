#pragma once

#include "wayfield/planning/3d/lattice.hpp"
#include "wayfield/planning/3d/travel_cost.hpp"

namespace wayfield {

struct LatticeRoute {
  Polyline3 line;  ///< From the exact start to the exact goal; empty if the lattice has no way.
  int expanded_nodes = 0;
};

/// Lazy Theta* (Nash, Koenig and Tovey, 2010) over the lattice's cells, from both ends. `greed` weighs the
/// cost that is left: 1 is the most careful, and more is faster. It gives up after `max_nodes`.
LatticeRoute search_lattice(Lattice& lattice, const TravelCost& cost, const Segment3& ends, double greed,
                            int max_nodes);

}  // namespace wayfield

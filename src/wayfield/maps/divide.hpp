#pragma once

#include "wayfield/maps/ridge.hpp"

namespace wayfield {

/// Of all that bounds a disc's reach, the one connected part that holds a given corner: an island within the
/// reach, or everything outside it. The widest way toward that corner need follow no ridge but those that
/// border this part, since the ridge round every other island is wide enough for the disc.
class Divide {
 public:
  /// The disc must fit at the centre of `inside`. This makes a few passes over the map's bits.
  Divide(const DistanceField& field, double radius, Cell inside, Cell corner);

  [[nodiscard]] bool borders(const RidgeGate& gate) const { return holds(gate.left) || holds(gate.right); }

 private:
  [[nodiscard]] bool holds(Cell corner) const;

  BitGrid cells_;
};

}  // namespace wayfield

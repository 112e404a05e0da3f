#pragma once

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// A moving thing, as a disc.
struct Mover {
  Vec2 position;            ///< m
  Vec2 velocity;            ///< m/s
  double radius = 0;        ///< m
  double course_age = 0;    ///< s of sightings that the velocity rests on
  bool has_turned = false;  ///< Since it was first seen, and so may again.
};

}  // namespace wayfield

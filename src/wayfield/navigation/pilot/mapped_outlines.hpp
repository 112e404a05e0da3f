#pragma once

#include <map>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// The hull of what is surely fixed in each square of a coarse grid. So a bay too small to fly into is
/// closed, and a large one stays open.
using MappedOutlines = std::map<std::pair<int, int>, Polygon>;

}  // namespace wayfield

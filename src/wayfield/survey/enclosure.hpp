#pragma once

#include <optional>

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// Takes out corners until the rings have `most` in all, or none can go. Each step moves an edge to its
/// right, over the least ground, so all that lay on a ring's left still does. No ring comes to cross itself,
/// and no edge passes over `kept`.
void enclose_with_fewer_corners(std::vector<Polygon>& rings, std::size_t most, std::optional<Vec2> kept);

}  // namespace wayfield

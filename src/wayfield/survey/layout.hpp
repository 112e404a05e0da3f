#pragma once

#include "wayfield/survey/fill.hpp"

namespace wayfield {

/// A piece of the area with lines of its own heading.
struct Part {
  Area area;
  Fill fill;
};

using Layout = std::vector<Part>;

/// It holds the whole area, `oriented`, without the holes that every line flies over, and with few enough
/// corners to search.
Area outline_for_search(Area area, const SweepCosts& costs);

/// The area whole, and then after each further cut that promises to save time. With a heading, all lines keep
/// it.
std::vector<Layout> layouts_of(const Area& area, std::optional<double> heading, const SweepCosts& costs,
                               std::uint64_t seed);

}  // namespace wayfield

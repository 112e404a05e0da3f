#pragma once

#include "wayfield/survey/sweep_costs.hpp"

// Ways to cover one part of an area with parallel lines. The areas are `oriented`.
namespace wayfield {

struct Fill {
  Bands bands{};
  double time = kInfinity;  ///< s, as SweepCosts estimates it
};

/// The headings, from 0 to pi, of the longest sides of the area and of its hull, the longest first.
std::vector<double> main_headings(const Area& area, double spacing, std::size_t most);

/// The best at these headings, with a line flush against either side of the area.
Fill quick_fill(const Area& area, std::span<const double> headings, const SweepCosts& costs);

/// The few best over all headings, or at the given one, and over all offsets; the best first.
std::vector<Fill> best_fills(const Area& area, std::optional<double> heading, const SweepCosts& costs,
                             std::size_t most);

/// Of the hull's side that the farthest corner is nearest to.
double least_width_heading(const Area& area);

std::vector<Segment> lines_of(const Area& area, const Bands& bands, double bridged_gap);

}  // namespace wayfield

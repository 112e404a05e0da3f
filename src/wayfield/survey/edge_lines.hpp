#pragma once

#include "wayfield/survey/sweep_costs.hpp"

// Lines near zones and fences.
namespace wayfield {

/// The stretches of a line that can be flown either way, with room for the lead-in and to turn at both ends.
std::vector<Segment> flyable_parts(const FlightRules& rules, Segment line);

/// Further lines, mostly along the edges of the airspace, over what `lines` leave of the area.
std::vector<Segment> lines_over_pockets(const FlightRules& rules, const Swath& swath, const Area& area,
                                        std::span<const Segment> lines);

/// What the lines leave of the area, without slivers of rounding.
Area uncovered(const FlightRules& rules, const Swath& swath, const Area& area,
               std::span<const Segment> lines);

}  // namespace wayfield

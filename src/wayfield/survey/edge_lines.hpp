#pragma once

#include "wayfield/survey/sweep_costs.hpp"

// Lines near zones and fences.
namespace wayfield {

/// Adds the stretches of each line, with its overrun, that can be flown either way: with room for the lead-in
/// and to turn at both ends. Throws InputError past the limit of lines.
void add_flyable(const FlightRules& rules, const Swath& swath, std::span<const Segment> lines,
                 std::vector<Segment>& all);

/// Further lines, mostly along the edges of the airspace, over what `lines` leave of the area.
std::vector<Segment> lines_over_pockets(const FlightRules& rules, const Swath& swath, const Area& area,
                                        std::span<const Segment> lines);

/// Without the short lines whose ground the others cover.
std::vector<Segment> without_needless(const FlightRules& rules, const Swath& swath, const Area& area,
                                      std::vector<Segment> lines);

/// What the lines leave of the area, without slivers of rounding.
Area uncovered(const FlightRules& rules, const Swath& swath, const Area& area,
               std::span<const Segment> lines);

}  // namespace wayfield

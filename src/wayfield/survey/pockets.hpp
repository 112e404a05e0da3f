#pragma once

#include "wayfield/survey/coverage.hpp"

// The ground that lines leave where the airspace cuts them short.
namespace wayfield {

/// What the lines leave of the area, without slivers of rounding.
Area uncovered(const FlightRules& rules, const Swath& swath, const Area& area,
               std::span<const Segment> lines);

/// Adds lines, mostly along the edges of the airspace, over what `lines` leave of the area. Some can only be
/// flown the way that they run. Throws InputError past the limit of lines.
void add_lines_over_pockets(const FlightRules& rules, const Swath& swath, const Area& area,
                            std::vector<Segment>& lines);

/// Without the short lines whose ground the others cover.
std::vector<Segment> without_needless(const FlightRules& rules, const Swath& swath, const Area& area,
                                      std::vector<Segment> lines);

}  // namespace wayfield

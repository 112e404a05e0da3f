#pragma once

#include "wayfield/survey/coverage.hpp"
#include "wayfield/survey/transit.hpp"

namespace wayfield {

/// The lines in the order and direction of least flight time that the search finds, round the zones too.
std::vector<Segment> ordered(const FlightRules& rules, const CoverageOptions& options,
                             std::vector<Segment> lines, int shakes, Transit& transit);

/// s for the lines with guessed links, after a search of that many shakes.
double ordered_time(const FlightRules& rules, const CoverageOptions& options, std::vector<Segment> lines,
                    int shakes);

/// Joins the lines in the order given, and leaves out any that cannot be reached or left. It fills in the
/// lines, the links and the path.
Coverage linked(const FlightRules& rules, const CoverageOptions& options, std::span<const Segment> lines,
                Transit& transit);

}  // namespace wayfield

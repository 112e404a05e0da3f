#pragma once

#include "wayfield/survey/coverage.hpp"

namespace wayfield {

struct LaidLines {
  std::vector<Segment> all{};
  int parts = 0;  ///< Groups of parallel lines.
};

/// The lines over the area that are quickest to fly, of those that the search finds. They are in no order.
LaidLines quickest_lines(const Area& area, const FlightRules& rules, const CoverageOptions& options);

}  // namespace wayfield

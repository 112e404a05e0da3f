#pragma once

#include "wayfield/navigation/pilot/seen_ground.hpp"
#include "wayfield/survey/coverage.hpp"

namespace wayfield {

struct GapLine {
  std::optional<Segment> line{};
  bool has_gaps = false;  ///< With no line, another call may still find one.
};

/// The line over one of the nearest gaps that sees most new ground for its time from `from`. What the lines
/// in `ahead` will see is no gap. It counts a try against that ground, and against gaps that no line fits
/// over.
GapLine line_over_gap(SeenGround& ground, const FlightRules& rules, const Swath& swath, const Gate& from,
                      std::span<const Segment> ahead);

}  // namespace wayfield

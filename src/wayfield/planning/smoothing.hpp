#pragma once

#include "wayfield/maps/path_checker.hpp"
#include "wayfield/planning/band.hpp"

namespace wayfield {

struct EndHeadings {
  std::optional<double> start{};
  std::optional<double> goal{};
};

/// Turns a line that is clear for the safe radius into a track that has passed the checker. The track leaves
/// and arrives at the given headings, by a curve where one fits and by a pivot where none does. Where a gap
/// is too tight for a curve, it keeps a short piece of the line.
Track smooth(const PathChecker& checker, std::span<const Vec2> line, const EndHeadings& headings,
             const BandOptions& options);

}  // namespace wayfield

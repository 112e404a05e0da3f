#pragma once

#include <span>

#include "wayfield/estimation/localizer.hpp"

namespace wayfield {

/// Each scan's seconds since the first, by a clock that never runs backward. It waits out small steps back in
/// the stamps, and skips the leaps that come of a clock being set.
std::vector<double> elapsed_times(std::span<const TracePoint> trajectory);

/// Scans in a row that have one certainty. They count from 0.
struct Stretch {
  Certainty certainty = Certainty::kFound;
  std::size_t first_scan = 0;
  std::size_t last_scan = 0;

  [[nodiscard]] std::size_t scans() const { return last_scan - first_scan + 1; }
};

std::vector<Stretch> stretches_not_found(std::span<const Location> locations);

/// Up to `most` of them, in order of time.
std::vector<Stretch> longest_of(std::vector<Stretch> stretches, std::size_t most);

std::optional<std::size_t> first_found(std::span<const Location> locations);

}  // namespace wayfield

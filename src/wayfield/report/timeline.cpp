#include "wayfield/report/timeline.hpp"

namespace wayfield {

std::vector<double> elapsed_times(std::span<const TracePoint> trajectory) {
  constexpr double kLongestStepBack = 5;  // s
  constexpr double kLongestGap = 3600;
  std::vector<double> times;
  double elapsed = 0;
  double latest = trajectory.empty() ? 0 : trajectory.front().time;
  for (const TracePoint& point : trajectory) {
    const double step = point.time - latest;
    if (step > 0 && step <= kLongestGap) elapsed += step;
    if (step > 0 || step < -kLongestStepBack) latest = point.time;
    times.push_back(elapsed);
  }
  return times;
}

std::vector<Stretch> stretches_not_found(std::span<const Location> locations) {
  std::vector<Stretch> stretches;
  for (std::size_t scan = 0; scan < locations.size(); ++scan) {
    const Certainty certainty = locations[scan].certainty;
    if (certainty == Certainty::kFound) continue;
    if (scan == 0 || certainty != locations[scan - 1].certainty) stretches.push_back({certainty, scan});
    stretches.back().last_scan = scan;
  }
  return stretches;
}

std::vector<Stretch> longest_of(std::vector<Stretch> stretches, std::size_t most) {
  std::ranges::stable_sort(stretches, std::greater(), &Stretch::scans);
  stretches.resize(std::min(stretches.size(), most));
  std::ranges::sort(stretches, {}, &Stretch::first_scan);
  return stretches;
}

std::optional<std::size_t> first_found(std::span<const Location> locations) {
  const auto found = std::ranges::find(locations, Certainty::kFound, &Location::certainty);
  if (found == locations.end()) return std::nullopt;
  return found - locations.begin();
}

}  // namespace wayfield

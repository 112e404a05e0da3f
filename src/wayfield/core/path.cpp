#include "wayfield/core/path.hpp"

#include <array>

namespace wayfield {

void append(Track& track, std::span<const Pose2> next) {
  constexpr double kRoundOff = 1e-7;
  if (!track.empty() && !next.empty() && distance(track.back().position, next.front().position) < kRoundOff) {
    const bool turns = std::abs(wrapped(next.front().heading - track.back().heading)) > kRoundOff;
    if (turns) track.push_back({track.back().position, next.front().heading});
    next = next.subspan(1);
  }
  track.insert(track.end(), next.begin(), next.end());
}

Track with_end_pivots(const Track& track, std::optional<double> start, std::optional<double> goal) {
  Track result;
  if (start) result.push_back({track.front().position, *start});
  append(result, track);
  if (goal) append(result, std::array{Pose2{track.back().position, *goal}});
  return result;
}

double length_of(const Track& track) {
  double length = 0;
  for (std::size_t i = 1; i < track.size(); ++i) length += distance(track[i - 1].position, track[i].position);
  return length;
}

Track track_with_pivots(std::span<const Vec2> line) {
  Track track;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double heading = heading_of(line[i] - line[i - 1]);
    append(track, std::array{Pose2{line[i - 1], heading}, Pose2{line[i], heading}});
  }
  return track;
}

}  // namespace wayfield

#include "wayfield/simulation/followed_route.hpp"

namespace wayfield {

void FollowedRoute::replace(std::span<const PathPoint> path) {
  *this = {};
  if (path.empty()) return;
  Polyline line;
  for (const PathPoint& point : path) extend(line, point.position);
  line_ = std::make_shared<const Polyline>(std::move(line));
  measured_.emplace(*line_);
}

std::optional<double> FollowedRoute::distance_from(Vec2 position) {
  if (!line_) return std::nullopt;
  const Polyline& line = *line_;
  double least = distance(position, line[nearest_vertex_]);
  for (std::size_t i = 1; i < line.size();) {
    const double gap = distance(position, Segment{line[i - 1], line[i]}.closest_to(position));
    if (gap < least) {
      least = gap;
      nearest_vertex_ = i;
    }
    // The route needs this much length to come back as near as the least so far.
    const double too_far = gap - least;
    i = std::max(i + 1, measured_->vertex_after(measured_->distance_to_vertex(i) + too_far));
  }
  return least;
}

}  // namespace wayfield

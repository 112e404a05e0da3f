#include "wayfield/core/polyline.hpp"

namespace wayfield {

MeasuredPolyline::MeasuredPolyline(std::span<const Vec2> points)
    : points_(points), distances_(points.size()) {
  for (std::size_t i = 1; i < points.size(); ++i) {
    distances_[i] = distances_[i - 1] + distance(points[i - 1], points[i]);
  }
}

std::size_t MeasuredPolyline::vertex_after(double along) const {
  return std::upper_bound(distances_.begin(), distances_.end() - 1, along) - distances_.begin();
}

Vec2 MeasuredPolyline::at(double along) const {
  if (along <= 0) return points_.front();
  if (along >= length()) return points_.back();
  const std::size_t next = vertex_after(along);
  const double share = (along - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
  return between(points_[next - 1], points_[next], share);
}

Polyline MeasuredPolyline::part(double from, double to) const {
  Polyline line{at(from)};
  for (std::size_t i = vertex_after(from); i < points_.size() && distances_[i] < to; ++i)
    extend(line, points_[i]);
  extend(line, at(to));
  return line;
}

double MeasuredPolyline::project(Vec2 point) const {
  double nearest = kInfinity;
  double along = 0;
  for (std::size_t i = 1; i < points_.size(); ++i) {
    const Vec2 foot = Segment{points_[i - 1], points_[i]}.closest_to(point);
    if (distance(foot, point) >= nearest) continue;
    nearest = distance(foot, point);
    along = distances_[i - 1] + distance(points_[i - 1], foot);
  }
  return along;
}

void extend(Polyline& line, Vec2 point) {
  // Between points any closer, round-off would decide the direction.
  constexpr double kSamePoint = 1e-8;
  if (line.empty() || squared_norm(point - line.back()) > squared(kSamePoint)) line.push_back(point);
}

void extend(Polyline& line, std::span<const Vec2> points) {
  for (const Vec2 point : points) extend(line, point);
}

}  // namespace wayfield

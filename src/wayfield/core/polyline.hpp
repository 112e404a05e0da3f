#pragma once

#include "wayfield/core/geometry.hpp"

namespace wayfield {

/// A polyline addressed by the distance along it. The points must outlive it.
class MeasuredPolyline {
 public:
  explicit MeasuredPolyline(std::span<const Vec2> points);

  [[nodiscard]] double length() const { return distances_.back(); }
  [[nodiscard]] double distance_to_vertex(std::size_t index) const { return distances_[index]; }
  /// The first vertex past `along`, or the last one.
  [[nodiscard]] std::size_t vertex_after(double along) const;
  [[nodiscard]] Vec2 at(double along) const;
  [[nodiscard]] Polyline part(double from, double to) const;
  /// The distance along of the point nearest to `point`.
  [[nodiscard]] double project(Vec2 point) const;

 private:
  std::span<const Vec2> points_;
  std::vector<double> distances_;
};

/// Adds points to the end, leaving out any that repeats the one before it.
void extend(Polyline& line, Vec2 point);
void extend(Polyline& line, std::span<const Vec2> points);

}  // namespace wayfield

#pragma once

#include <memory>
#include <optional>

#include "wayfield/core/path.hpp"
#include "wayfield/core/polyline.hpp"

namespace wayfield {

/// The route that the vehicle follows now, and how far a position is from it.
class FollowedRoute {
 public:
  void replace(std::span<const PathPoint> path);

  /// Null with no route.
  [[nodiscard]] const std::shared_ptr<const Polyline>& line() const { return line_; }
  /// To the nearest point of the whole route. It is fastest for a position near the last one.
  std::optional<double> distance_from(Vec2 position);

 private:
  std::shared_ptr<const Polyline> line_;
  std::optional<MeasuredPolyline> measured_;
  std::size_t nearest_vertex_ = 0;
};

}  // namespace wayfield

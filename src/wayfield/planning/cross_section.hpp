#pragma once

#include <array>

#include "wayfield/maps/distance_field.hpp"

namespace wayfield {

/// The room across a route at one point, as offsets along the normal, positive to the left. It comes from a
/// few look-ups in the field, so it guides smoothing and proves nothing.
class CrossSection {
 public:
  struct Interval {
    double low;
    double high;
  };

  /// Looks far enough to each side to place a disc of `radius`.
  CrossSection(const DistanceField& field, Vec2 point, Vec2 normal, double radius);

  /// At the point itself.
  [[nodiscard]] double clearance() const { return clearance_; }
  /// The most clearance at any offset; infinite if one side is open.
  [[nodiscard]] double best_clearance() const;
  /// The offsets that keep `radius` from the obstacles seen, within the stretch that was looked at.
  [[nodiscard]] Interval offsets_keeping(double radius) const;

 private:
  struct Obstacle {
    double offset = 0;  ///< Along the normal.
    double ahead = 0;   ///< Along the route.
    double squared_range = kInfinity;
  };
  enum Side : std::uint8_t { kRight, kLeft };

  void note(Vec2 to_obstacle, Vec2 normal);

  std::array<Obstacle, 2> nearest_{};
  double clearance_ = kInfinity;
  Interval seen_{};
};

}  // namespace wayfield

#include "wayfield/planning/cross_section.hpp"

namespace wayfield {

CrossSection::CrossSection(const DistanceField& field, Vec2 point, Vec2 normal, double radius) {
  const auto nearest_to = [&](Vec2 place, Cell cell) {
    return square_of(field.nearest_blocked(cell)).closest_to(place);
  };
  const Cell own = field.cell_nearest(point);
  const Vec2 to_own = nearest_to(point, own) - point;
  note(to_own, normal);
  double squared_clearance = squared_norm(to_own);
  if (squared_clearance < squared(radius + 1)) {
    // The point's own cell may name an obstacle that is not quite the nearest.
    const Cell first = field.cell_nearest(point - Vec2{0.5, 0.5});
    for (const Cell cell : {first, first + Cell{1, 0}, first + Cell{0, 1}, first + Cell{1, 1}}) {
      if (cell == own) continue;
      const Vec2 to_obstacle = nearest_to(point, cell) - point;
      note(to_obstacle, normal);
      squared_clearance = std::min(squared_clearance, squared_norm(to_obstacle));
    }
  }
  clearance_ = std::sqrt(squared_clearance);
  constexpr double kStride = 0.8;  // Of the clearance, so that no wall is stepped over.
  seen_ = {-kStride * clearance_, kStride * clearance_};
  if (clearance_ > 1.5 * radius) return;

  const Side far_side = dot(to_own, normal) > 0 ? kRight : kLeft;
  const double sign = far_side == kLeft ? 1 : -1;
  double offset = 0;
  double room = clearance_;
  for (int look = 0; look < 4 && offset < 1.5 * radius - clearance_; ++look) {
    offset += std::max(kStride * room, 0.4);
    const Vec2 probe = point + sign * offset * normal;
    const Vec2 obstacle = nearest_to(probe, field.cell_nearest(probe));
    note(obstacle - point, normal);
    if (nearest_[far_side].squared_range < kInfinity) break;
    room = distance(obstacle, probe);
  }
  (far_side == kLeft ? seen_.high : seen_.low) = sign * std::max(offset, kStride * clearance_);
}

void CrossSection::note(Vec2 to_obstacle, Vec2 normal) {
  const Obstacle obstacle{dot(to_obstacle, normal), cross(to_obstacle, normal), squared_norm(to_obstacle)};
  // Moving sideways does not help against something that is nearly dead ahead or behind.
  constexpr double kLeastSine = 0.3;
  if (squared(obstacle.offset) <= squared(kLeastSine) * obstacle.squared_range) return;
  Obstacle& known = nearest_[obstacle.offset > 0 ? kLeft : kRight];
  if (obstacle.squared_range < known.squared_range) known = obstacle;
}

double CrossSection::best_clearance() const {
  const auto& [right, left] = nearest_;
  if (right.squared_range == kInfinity || left.squared_range == kInfinity) return kInfinity;
  const double middle = (left.squared_range - right.squared_range) / (2 * (left.offset - right.offset));
  return std::sqrt(squared(left.offset - middle) + squared(left.ahead));
}

CrossSection::Interval CrossSection::offsets_keeping(double radius) const {
  Interval offsets{-kInfinity, kInfinity};
  const auto& [right, left] = nearest_;
  if (right.squared_range < kInfinity && std::abs(right.ahead) < radius) {
    offsets.low = right.offset + std::sqrt(squared(radius) - squared(right.ahead));
  }
  if (left.squared_range < kInfinity && std::abs(left.ahead) < radius) {
    offsets.high = left.offset - std::sqrt(squared(radius) - squared(left.ahead));
  }
  if (offsets.low > offsets.high) offsets.low = offsets.high = (offsets.low + offsets.high) / 2;
  return {std::clamp(offsets.low, seen_.low, seen_.high), std::clamp(offsets.high, seen_.low, seen_.high)};
}

}  // namespace wayfield

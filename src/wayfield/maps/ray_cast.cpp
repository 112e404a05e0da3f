#include "wayfield/maps/ray_cast.hpp"

namespace wayfield {
namespace {

/// Follows a bundle of neighbouring rays outward. Where the field proves room for all of it, it leaps. Where
/// not, a wide bundle splits in two, and a narrow one is clipped against the runs of blocked cells near it.
class FanCaster {
 public:
  FanCaster(const DistanceField& field, const RayFan& fan, double limit, std::span<double> ranges)
      : field_(field), fan_(fan), limit_(limit), ranges_(ranges), slowness_(ranges.size()) {
    // Finite, so that a ray along a cell's edge gives no NaN.
    const auto inverse = [](double speed) { return std::abs(speed) < 1e-200 ? 1e200 : 1 / speed; };
    std::ranges::transform(fan.directions, slowness_.begin(), [&](Vec2 along) {
      return Vec2{inverse(along.x), inverse(along.y)};
    });
  }

  /// For the rays from `first` up to `end`, whose hits within `reach` are all known.
  void follow(std::size_t first, std::size_t end, double reach) {
    while (reach <= limit_) {
      while (first < end && ranges_[first] <= reach) ++first;
      while (first < end && ranges_[end - 1] <= reach) --end;
      if (first == end) return;
      const std::size_t middle = (first + end) / 2;
      const double half_angle = fan_.angle_step * static_cast<double>(middle - first);
      const double leap = room_about(point_on(middle, reach)) - reach * half_angle;
      const double spread = (reach + kStretch) * half_angle;
      if (leap >= std::max(kLeastLeap, spread / 2)) {
        reach += leap;
      } else if (spread > kWidestSpread) {
        follow(first, middle, reach);
        first = middle;
      } else {
        clip_near(first, end, {point_on(middle, reach), point_on(middle, reach + kStretch)}, spread);
        reach += kStretch;
      }
    }
  }

 private:
  /// In cells. They change only the speed.
  static constexpr double kLeastLeap = 8;
  static constexpr double kStretch = 32;
  static constexpr double kWidestSpread = 12;

  [[nodiscard]] Vec2 point_on(std::size_t ray, double reach) const {
    return fan_.origin + reach * fan_.directions[ray];
  }

  /// At most the distance to anything blocked.
  [[nodiscard]] double room_about(Vec2 point) const {
    constexpr double kOverHalfADiagonal = 0.71;
    if (!field_.holds(point)) return 0;
    return field_.distance({static_cast<int>(point.x), static_cast<int>(point.y)}) - kOverHalfADiagonal;
  }

  /// Against every blocked cell within `spread` of the stretch, and some more.
  void clip_near(std::size_t first, std::size_t end, Segment stretch, double spread) {
    const Vec2 margin{spread + kDistanceTolerance, spread + kDistanceTolerance};
    const auto [left, right] = std::minmax(stretch.from.x, stretch.to.x);
    const auto [bottom, top] = std::minmax(stretch.from.y, stretch.to.y);
    const CellRange near = CellRange{
        cell_at(Vec2{left, bottom} - margin),
        cell_at(Vec2{right, top} + margin) +
            Cell{1, 1}}.within(field_.cells().grown(1));
    for (int y = near.low.y; y < near.high.y; ++y) {
      field_.free_cells().for_each_clear_run(y, near.low.x, near.high.x - 1, [&](int from, int to) {
        clip_to_box(first, end,
                    {corner_of({from, y}) - fan_.origin, corner_of({to + 1, y + 1}) - fan_.origin});
      });
    }
  }

  /// The box is measured from the origin.
  void clip_to_box(std::size_t first, std::size_t end, Box box) {
    for (std::size_t ray = first; ray < end; ++ray) {
      const Vec2 at_low{box.low.x * slowness_[ray].x, box.low.y * slowness_[ray].y};
      const Vec2 at_high{box.high.x * slowness_[ray].x, box.high.y * slowness_[ray].y};
      const double enters = std::max(std::min(at_low.x, at_high.x), std::min(at_low.y, at_high.y));
      const double leaves = std::min(std::max(at_low.x, at_high.x), std::max(at_low.y, at_high.y));
      const double hit = std::max(enters, kDistanceTolerance) <= leaves ? enters : kInfinity;
      ranges_[ray] = std::min(ranges_[ray], hit);
    }
  }

  const DistanceField& field_;
  RayFan fan_;
  double limit_;
  std::span<double> ranges_;
  std::vector<Vec2> slowness_;  ///< Of each ray: its length for each cell that it crosses along an axis.
};

}  // namespace

void cast_fan(const DistanceField& field, const RayFan& fan, double limit, std::span<double> ranges) {
  if (!field.holds(fan.origin)) {
    std::ranges::fill(ranges, 0);
    return;
  }
  std::ranges::fill(ranges, kInfinity);
  FanCaster(field, fan, limit, ranges).follow(0, ranges.size(), 0);
  for (double& range : ranges) range = range <= limit ? std::max(range, 0.0) : kInfinity;
}

}  // namespace wayfield

#include "wayfield/maps/ray_cast.hpp"

namespace wayfield {
namespace {

/// A shorter leap gains less than stepping to the next cell.
constexpr double kLeastLeap = 1;

/// For a point on the map, where truncation stands in for floor.
Cell cell_under(Vec2 point) { return {static_cast<int>(point.x), static_cast<int>(point.y)}; }

/// How far every point of a cell is from anything blocked, at the least, given the step to its nearest.
double room_about(Cell step) {
  constexpr double kOverHalfADiagonal = 0.71;
  return DistanceField::length_of_step(step) - kOverHalfADiagonal;
}

/// For a ray that is known to be free up to `reach`. It leaps where there is room, and else walks the cells.
double finish_ray(const DistanceField& field, Vec2 origin, Vec2 along, double reach, double limit) {
  const Cell far_side{static_cast<int>(along.x >= 0), static_cast<int>(along.y >= 0)};
  const Vec2 slowness{1 / std::abs(along.x), 1 / std::abs(along.y)};
  Cell cell = cell_under(origin + reach * along);
  while (reach <= limit) {
    const Cell step = field.step_to_nearest(cell);
    if (step == Cell{}) return reach;
    if (const double room = room_about(step); room >= kLeastLeap) {
      reach += room;
      cell = cell_under(origin + reach * along);
      continue;
    }
    const Vec2 to_corner = corner_of(cell + far_side) - origin;
    const double leaves_x = std::abs(to_corner.x) * slowness.x;
    const double leaves_y = std::abs(to_corner.y) * slowness.y;
    cell = cell + (leaves_x < leaves_y ? Cell{2 * far_side.x - 1, 0} : Cell{0, 2 * far_side.y - 1});
    reach = std::max(reach, std::min(leaves_x, leaves_y));
  }
  return kInfinity;
}

/// For rays that are all free up to `reach`. They leap together while the room about the middle one is much
/// wider than the bundle, and then split in two.
void finish_bundle(const DistanceField& field, const RayFan& fan, double reach, double limit,
                   std::span<double> ranges) {
  const std::size_t half = ranges.size() / 2;
  const Vec2 middle = fan.directions[half];
  if (half == 0) {
    ranges[0] = finish_ray(field, fan.origin, middle, reach, limit);
    return;
  }
  const double half_angle = fan.angle_step * static_cast<double>(half);
  while (reach <= limit) {
    const double spread = reach * half_angle;
    const double leap = room_about(field.step_to_nearest(cell_under(fan.origin + reach * middle))) - spread;
    if (leap < std::max(kLeastLeap, spread / 2)) {
      finish_bundle(field, {fan.origin, fan.directions.first(half), fan.angle_step}, reach, limit,
                    ranges.first(half));
      finish_bundle(field, {fan.origin, fan.directions.subspan(half), fan.angle_step}, reach, limit,
                    ranges.subspan(half));
      return;
    }
    reach += leap;
  }
  std::ranges::fill(ranges, kInfinity);
}

}  // namespace

double cast_ray(const DistanceField& field, Vec2 origin, Vec2 along, double limit) {
  return field.holds(origin) ? finish_ray(field, origin, along, 0, limit) : 0;
}

void cast_fan(const DistanceField& field, const RayFan& fan, double limit, std::span<double> ranges) {
  if (field.holds(fan.origin) && !ranges.empty()) {
    finish_bundle(field, fan, 0, limit, ranges);
  } else {
    std::ranges::fill(ranges, 0);
  }
}

}  // namespace wayfield

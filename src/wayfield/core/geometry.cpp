#include "wayfield/core/geometry.hpp"

#include <optional>

#include "wayfield/core/ray_crossing.hpp"

namespace wayfield {
namespace {

double squared_length(Segment segment) { return squared_norm(segment.to - segment.from); }

void keep_shorter(Segment& best, Segment other) {
  if (squared_length(other) < squared_length(best)) best = other;
}

/// Where the segment enters the box, by clipping it to each pair of sides in turn.
std::optional<Vec2> entry_into(Segment segment, const Box& box) {
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double start = segment.from.*axis;
    const double end = segment.to.*axis;
    if (std::max(start, end) < box.low.*axis || std::min(start, end) > box.high.*axis) return std::nullopt;
    if (start == end) continue;
    const double at_low = (box.low.*axis - start) / (end - start);
    const double at_high = (box.high.*axis - start) / (end - start);
    enter = std::max(enter, std::min(at_low, at_high));
    leave = std::min(leave, std::max(at_low, at_high));
  }
  if (enter > leave) return std::nullopt;
  return between(segment.from, segment.to, enter);
}

}  // namespace

double length_of(std::span<const Vec2> polyline) {
  double length = 0;
  for (std::size_t i = 1; i < polyline.size(); ++i) length += distance(polyline[i - 1], polyline[i]);
  return length;
}

Box bounds_of(std::span<const Vec2> points) {
  Box box{{kInfinity, kInfinity}, {-kInfinity, -kInfinity}};
  for (const Vec2 point : points) {
    box.low = {std::min(box.low.x, point.x), std::min(box.low.y, point.y)};
    box.high = {std::max(box.high.x, point.x), std::max(box.high.y, point.y)};
  }
  return box;
}

bool contains(std::span<const Vec2> polygon, Vec2 point) {
  bool inside = false;
  Vec2 from = polygon.back();
  for (const Vec2 to : polygon) {
    if (crosses_ray({from, to}, point)) inside = !inside;
    from = to;
  }
  return inside;
}

double gap_to(std::span<const Vec2> polygon, Vec2 point) {
  if (contains(polygon, point)) return 0;
  double least = kInfinity;
  for (std::size_t i = 0, j = polygon.size() - 1; i < polygon.size(); j = i++) {
    least = std::min(least, squared_norm(point - Segment{polygon[j], polygon[i]}.closest_to(point)));
  }
  return std::sqrt(least);
}

bool crosses(Segment a, Segment b) {
  const auto splits = [](Segment line, Segment other) {
    const Vec2 along = line.to - line.from;
    return cross(along, other.from - line.from) * cross(along, other.to - line.from) < 0;
  };
  return splits(a, b) && splits(b, a);
}

Segment shortest_link(Segment segment, const Box& box) {
  if (const auto entry = entry_into(segment, box)) return {*entry, *entry};
  Segment best{segment.from, box.closest_to(segment.from)};
  keep_shorter(best, {segment.to, box.closest_to(segment.to)});
  // Beside the segment, only the corner that reaches furthest toward its line can be closer.
  const Vec2 side = left_of(segment.to - segment.from);
  const Vec2 away = dot(box.low + box.high - 2 * segment.from, side) > 0 ? side : -side;
  const Vec2 corner{away.x > 0 ? box.low.x : box.high.x, away.y > 0 ? box.low.y : box.high.y};
  const Vec2 foot = segment.closest_to(corner);
  keep_shorter(best, {foot, box.closest_to(foot)});
  return best;
}

Segment shortest_link(std::span<const Vec2> polygon, const Box& box) {
  if (contains(polygon, box.low)) return {box.low, box.low};
  Segment best = shortest_link(Segment{polygon.back(), polygon.front()}, box);
  for (std::size_t i = 1; i < polygon.size(); ++i) {
    keep_shorter(best, shortest_link(Segment{polygon[i - 1], polygon[i]}, box));
  }
  return best;
}

}  // namespace wayfield

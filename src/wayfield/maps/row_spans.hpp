#pragma once

#include <utility>

#include "wayfield/maps/bit_grid.hpp"

namespace wayfield {

/// Calls `visit(y, first, last)` with each row's span of the cells within `radius` of the segment, moved into
/// `range` where it sticks out.
template <typename Visit>
void for_each_row_span(const CellRange& range, Segment segment, double radius, Visit visit) {
  if (segment.from.y > segment.to.y) std::swap(segment.from, segment.to);
  const Vec2 along = segment.to - segment.from;
  const bool level = along.y < 1e-9;
  const double share_per_row = level ? 0 : 1 / along.y;
  const double side_rise = level ? 0 : radius * along.x / norm(along);
  const auto [left_end, right_end] =
      along.x >= 0 ? std::pair(segment.from, segment.to) : std::pair(segment.to, segment.from);

  // The swept disc is convex, so in each row it reaches furthest at the height nearest to its tip.
  const auto furthest = [&](Vec2 end, double side, int y) {
    const double height = std::clamp<double>(end.y, y, y + 1);
    const double share = std::clamp((height + side * side_rise - segment.from.y) * share_per_row, 0.0, 1.0);
    const Vec2 centre = level ? end : segment.from + share * along;
    const double x = centre.x + side * std::sqrt(std::max(squared(radius) - squared(height - centre.y), 0.0));
    return floor_to_int(std::clamp<double>(x, range.low.x, range.high.x - 1));
  };
  const int first_row = floor_to_int(std::max<double>(segment.from.y - radius, range.low.y));
  const int last_row = floor_to_int(std::min<double>(segment.to.y + radius, range.high.y - 1));
  for (int y = first_row; y <= last_row; ++y) visit(y, furthest(left_end, -1, y), furthest(right_end, 1, y));
}

/// Calls `visit` with boxes that together cover the blocked cells within `radius` of the segment.
template <typename Visit>
void for_each_blocked_box(const BitGrid& free, Segment segment, double radius, Visit visit) {
  for_each_row_span(free.cells().grown(1), segment, radius, [&](int y, int first, int last) {
    free.for_each_clear_run(y, first, last, [&](int run_first, int run_last) {
      visit(Box{corner_of({run_first, y}), corner_of({run_last + 1, y + 1})});
    });
  });
}

}  // namespace wayfield

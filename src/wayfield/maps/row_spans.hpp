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

  // Counting from the range's first column lets truncation stand in for floor.
  const double last_column = range.high.x - 1 - range.low.x;
  const auto column_at = [&](double x) {
    return range.low.x + static_cast<int>(std::min(std::max(x - range.low.x, 0.0), last_column));
  };
  const auto half_width = [&](double rise) {
    return std::sqrt(std::max(squared(radius) - squared(rise), 0.0));
  };
  // The swept disc is convex, so in each row it reaches furthest at the height nearest to its tip.
  const auto height_near = [](Vec2 tip, int y) { return std::min(std::max<double>(tip.y, y), y + 1.0); };
  const auto furthest = [&](Vec2 end, double side, int y) {
    const double height = height_near(end, y);
    const double share =
        std::min(std::max((height + side * side_rise - segment.from.y) * share_per_row, 0.0), 1.0);
    const Vec2 centre = segment.from + share * along;
    return column_at(centre.x + side * half_width(height - centre.y));
  };
  const int first_row = floor_to_int(std::max<double>(segment.from.y - radius, range.low.y));
  const int last_row = floor_to_int(std::min<double>(segment.to.y + radius, range.high.y - 1));
  for (int y = first_row; y <= last_row; ++y) {
    if (level) {
      const double reach = half_width(height_near(left_end, y) - left_end.y);
      visit(y, column_at(left_end.x - reach), column_at(right_end.x + reach));
    } else {
      visit(y, furthest(left_end, -1, y), furthest(right_end, 1, y));
    }
  }
}

/// Calls `visit` with a box for each run of blocked cells from `first` to `last` in row `y`.
template <typename Visit>
void for_each_blocked_box_in_row(const BitGrid& free, int y, int first, int last, Visit& visit) {
  free.for_each_clear_run(y, first, last, [&](int run_first, int run_last) {
    visit(Box{corner_of({run_first, y}), corner_of({run_last + 1, y + 1})});
  });
}

/// Calls `visit` with boxes that together cover the blocked cells of `range` within `radius` of the segment.
template <typename Visit>
void for_each_blocked_box(const BitGrid& free, const CellRange& range, Segment segment, double radius,
                          Visit visit) {
  for_each_row_span(range, segment, radius, [&](int y, int first, int last) {
    for_each_blocked_box_in_row(free, y, first, last, visit);
  });
}

/// The same over the map and the blocked ring round it.
template <typename Visit>
void for_each_blocked_box(const BitGrid& free, Segment segment, double radius, Visit visit) {
  for_each_blocked_box(free, free.cells().grown(1), segment, radius, visit);
}

}  // namespace wayfield

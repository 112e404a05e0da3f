#include "wayfield/navigation/pilot/seen_ground.hpp"

#include <utility>

#include "wayfield/survey/bands.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield {
namespace {

GridFrame frame_over(const Area& area, double swath) {
  constexpr double kMostCells = 1e6;  // One cycle may read them all.
  const Box bounds = bounds_of(area);
  const Vec2 sides = bounds.high - bounds.low;
  return GridFrame(std::max(swath / 16, std::sqrt(sides.x * sides.y / kMostCells)), {bounds.low, 0});
}

}  // namespace

SeenGround::SeenGround(const Area& area, double swath)
    : area_size_(size_of(area)),
      frame_(frame_over(area, swath)),
      cells_{{}, cell_at(frame_.grid_from_map(bounds_of(area).high)) + Cell{1, 1}},
      patches_(static_cast<std::size_t>(cells_.high.x) * cells_.high.y) {
  BandCutter cutter;
  cutter.look_along(oriented(united(area)), {1, 0});
  const Vec2 origin = frame_.origin().position;
  for (const Span& span : cutter.spans(origin.y, cell_size(), 0)) {
    const auto column_of = [&](double x) {
      return std::clamp(floor_to_int((x - origin.x) / cell_size()), 0, cells_.high.x - 1);
    };
    // A sliver that holds no cell's centre still gets a cell.
    const double inset = std::min(cell_size(), span.to - span.from) / 2;
    for (int x = column_of(span.from + inset); x <= column_of(span.to - inset + 1e-6); ++x) {
      patches_[span.band * cells_.high.x + x] = {.in_area = true, .tries = 0};
    }
  }
}

/// Visits the index of each cell whose centre is in the polygon.
template <typename Visit>
void SeenGround::for_each_in(const Polygon& convex, Visit visit) const {
  Polygon corners;
  for (const Vec2 corner : convex) corners.push_back(frame_.grid_from_map(corner) - Vec2{0.5, 0.5});
  const Box bounds = bounds_of(corners);
  const auto first_from = [](double place, int end) {
    return static_cast<int>(std::clamp<double>(std::ceil(place), 0, end));
  };
  for (int y = first_from(bounds.low.y, cells_.high.y); y < first_from(bounds.high.y, cells_.high.y); ++y) {
    double left = kInfinity;
    double right = -kInfinity;
    for (std::size_t i = 0, j = corners.size() - 1; i < corners.size(); j = i++) {
      if ((corners[i].y > y) == (corners[j].y > y)) continue;
      const double x = between(corners[j], corners[i], (y - corners[j].y) / (corners[i].y - corners[j].y)).x;
      left = std::min(left, x);
      right = std::max(right, x);
    }
    const int end = first_from(right, cells_.high.x);
    for (int x = first_from(left, cells_.high.x); x < end; ++x) visit(y * cells_.high.x + x);
  }
}

void SeenGround::note_seen(Segment first, Segment second) {
  for_each_in({first.from, first.to, second.to, second.from}, [&](int cell) {
    patches_[cell].tries = kMostTries;
    patches_[cell].seen = true;
  });
}

void SeenGround::note_obstacle(const Polygon& outline, double margin, int change) {
  for (const Region& region : grown({{outline}}, margin)) {
    for_each_in(region.outline, [&](int cell) { patches_[cell].obstacles += change; });
  }
}

void SeenGround::use_tries(Segment line, double width, int tries) {
  for_each_in(strip_along(line, width).outline,
              [&](int cell) { patches_[cell].tries = std::min(patches_[cell].tries + tries, kMostTries); });
}

bool SeenGround::give_second_chance() {
  constexpr double kScraps = 0.003;  // of the area
  if (std::exchange(had_second_chance_, true)) return false;
  const auto is_given_up = [](const Patch& patch) {
    return patch.in_area && !patch.seen && patch.obstacles == 0 && patch.tries == kMostTries;
  };
  if (static_cast<double>(std::ranges::count_if(patches_, is_given_up)) * squared(cell_size()) <=
      kScraps * area_size_)
    return false;
  for (Patch& patch : patches_) {
    if (is_given_up(patch)) patch.tries = kMostTries - 2;
  }
  return true;
}

bool SeenGround::is_over_area(Segment track, double width) const {
  bool found = false;
  for_each_in(strip_along(track, width).outline, [&](int cell) { found = found || patches_[cell].in_area; });
  return found;
}

Polyline SeenGround::gaps() const {
  Polyline centres;
  for (int cell = 0; cell < std::ssize(patches_); ++cell) {
    if (patches_[cell].tries == kMostTries || patches_[cell].obstacles > 0) continue;
    centres.push_back(frame_.map_from_grid(centre_of({cell % cells_.high.x, cell / cells_.high.x})));
  }
  return centres;
}

}  // namespace wayfield

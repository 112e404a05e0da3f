#include "wayfield/maps/occupancy_grid.hpp"

#include <fmt/core.h>

#include <array>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

using Quad = std::array<Vec2, 4>;

/// Calls `visit` with the outline, in metres, of each run of forbidden cells in a row of the mask.
template <typename Visit>
void for_each_forbidden_run(const OccupancyGrid& mask, Visit visit) {
  // Shrunk a little, so that a mask on the map's own lattice does not spill into the next cells.
  constexpr double kInset = 1e-4;
  const auto forbids = [](Occupancy cell) { return cell >= Occupancy::kOccupied; };
  for (int y = 0; y < mask.height(); ++y) {
    const auto row = mask.row(y);
    for (auto run = std::ranges::find_if(row, forbids); run != row.end();) {
      const auto run_end = std::find_if_not(run, row.end(), forbids);
      const Vec2 low{static_cast<double>(run - row.begin()) + kInset, y + kInset};
      const Vec2 high{static_cast<double>(run_end - row.begin()) - kInset, y + 1 - kInset};
      Quad outline{low, {high.x, low.y}, high, {low.x, high.y}};
      for (Vec2& corner : outline) corner = mask.frame().map_from_grid(corner);
      visit(outline);
      run = std::find_if(run_end, row.end(), forbids);
    }
  }
}

/// The part of a convex outline that lies in row `y`.
Box bounds_in_row(const Quad& outline, int y) {
  std::vector<Vec2> points;
  Vec2 from = outline.back();
  for (const Vec2 to : outline) {
    if (to.y >= y && to.y <= y + 1) points.push_back(to);
    for (const int edge : {y, y + 1}) {
      if ((from.y < edge) != (to.y < edge))
        points.push_back(between(from, to, (edge - from.y) / (to.y - from.y)));
    }
    from = to;
  }
  return bounds_of(points);
}

}  // namespace

void OccupancyGrid::require_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > kMaxSide || height > kMaxSide || width * height > kMaxCells) {
    throw InputError(
        fmt::format("the map is {} x {} cells, but must have 1 to {} a side and at most {} in all", width,
                    height, kMaxSide, kMaxCells));
  }
}

OccupancyGrid::OccupancyGrid(int width, int height, GridFrame frame, Occupancy fill)
    : width_(width), height_(height), frame_(frame) {
  require_size(width, height);
  cells_.assign(index({0, height}), fill);
}

void OccupancyGrid::grow_to_hold(std::span<const Vec2> points) {
  std::vector<Vec2> held{centre_of({0, 0}), centre_of({width_ - 1, height_ - 1})};
  for (const Vec2 point : points) {
    held.push_back(frame_.grid_from_map(point));
    if (!(std::abs(held.back().x) <= kMaxSide && std::abs(held.back().y) <= kMaxSide)) {
      throw InputError(fmt::format("the map cannot grow to hold ({:g}, {:g}), as it may have {} cells a side",
                                   point.x, point.y, kMaxSide));
    }
  }
  const Box bounds = bounds_of(held);
  const Cell low = cell_at(bounds.low);
  const Cell size = cell_at(bounds.high) - low + Cell{1, 1};
  if (size == Cell{width_, height_}) return;

  OccupancyGrid grown(size.x, size.y, frame_.starting_at(low), Occupancy::kUnknown);
  for (int y = 0; y < height_; ++y) std::ranges::copy(row(y), &grown[Cell{0, y} - low]);
  *this = std::move(grown);
}

void OccupancyGrid::grow_to_hold_zones(const OccupancyGrid& mask) {
  std::vector<Vec2> corners;
  for_each_forbidden_run(mask, [&](const Quad& outline) {
    for (const Vec2 corner : outline) corners.push_back(corner);
  });
  grow_to_hold(corners);
}

void OccupancyGrid::keep_out(const OccupancyGrid& mask) {
  const Box whole{{}, corner_of(cells().high)};
  for_each_forbidden_run(mask, [&](Quad outline) {
    for (Vec2& corner : outline) corner = frame_.grid_from_map(corner);
    const Box bounds = bounds_of(outline);
    for (int y = floor_to_int(whole.closest_to(bounds.low).y); y < height_ && y < bounds.high.y; ++y) {
      const Box span = bounds_in_row(outline, y);
      for (int x = floor_to_int(whole.closest_to(span.low).x); x < width_ && x < span.high.x; ++x) {
        if ((*this)[{x, y}] != Occupancy::kOccupied) (*this)[{x, y}] = Occupancy::kKeepOut;
      }
    }
  });
}

}  // namespace wayfield

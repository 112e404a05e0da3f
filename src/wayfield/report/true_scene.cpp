#include "wayfield/report/true_scene.hpp"

#include <cstring>
#include <map>

#include "wayfield/report/map_overview.hpp"

namespace wayfield {
namespace {

constexpr std::size_t kMaxPatches = 10'000;

OccupancyGrid plane_around(std::span<const Vec2> places, double margin) {
  constexpr double kCellsAlongLongSide = 1000;
  constexpr double kFinestResolution = 0.02;  // m
  const Box bounds = bounds_of(places);
  const Vec2 size = bounds.high - bounds.low + 2 * Vec2{margin, margin};
  const double resolution = std::max(std::max(size.x, size.y) / kCellsAlongLongSide, kFinestResolution);
  const Cell cells = cell_at(size / resolution) + Cell{1, 1};
  return OccupancyGrid(cells.x, cells.y, GridFrame(resolution, {bounds.low - Vec2{margin, margin}}));
}

Occupancy told_at(const OccupancyGrid* map, Vec2 place) {
  if (!map) return Occupancy::kUnknown;
  const Vec2 point = map->frame().grid_from_map(place);
  const bool on_map = point.x >= 0 && point.x < map->width() && point.y >= 0 && point.y < map->height();
  return on_map ? (*map)[cell_at(point)] : Occupancy::kUnknown;
}

/// Covers the occupied blocks. A run of them along a row extends the same run in the row below.
std::vector<CellRange> rectangles_of(const OccupancyGrid& mask) {
  std::vector<CellRange> rectangles;
  std::map<std::pair<int, int>, std::size_t> latest_with_ends;
  for (int y = 0; y < mask.height() && rectangles.size() <= kMaxPatches; ++y) {
    const std::span<const Occupancy> row = mask.row(y);
    for (auto first = row.begin();
         (first = std::find(first, row.end(), Occupancy::kOccupied)) != row.end();) {
      const auto end = std::find(first, row.end(), Occupancy::kFree);
      const std::pair<int, int> ends(first - row.begin(), end - row.begin());
      const auto [latest, is_new] = latest_with_ends.try_emplace(ends);
      if (is_new || rectangles[latest->second].high.y < y) {
        latest->second = rectangles.size();
        rectangles.push_back({{ends.first, y}, {ends.second, y}});
      }
      ++rectangles[latest->second].high.y;
      first = end;
    }
  }
  return rectangles;
}

/// Of a mask's occupied cells, in blocks as large as it takes to keep a page quick.
std::vector<Polygon> patches_of(const OccupancyGrid& mask) {
  for (int block_side = 1;; block_side *= 2) {
    const std::vector<CellRange> rectangles = rectangles_of(shrunk(mask, mask.cells(), block_side));
    if (rectangles.size() > kMaxPatches) continue;
    const auto corner = [&](int x, int y) {
      return mask.frame().map_from_grid(block_side * corner_of({x, y}));
    };
    std::vector<Polygon> patches;
    patches.reserve(rectangles.size());
    for (const auto& [low, high] : rectangles) {
      patches.push_back(
          {corner(low.x, low.y), corner(high.x, low.y), corner(high.x, high.y), corner(low.x, high.y)});
    }
    return patches;
  }
}

void compare_with(const OccupancyGrid* map, TrueScene& scene) {
  using enum Occupancy;
  OccupancyGrid& grid = scene.grid;
  OccupancyGrid unmapped(grid.width(), grid.height(), grid.frame());
  OccupancyGrid absent = unmapped;
  const bool is_aligned = map != nullptr && map->width() == grid.width() && map->height() == grid.height() &&
                          map->frame().resolution() == grid.frame().resolution() &&
                          map->frame().origin().position == grid.frame().origin().position &&
                          map->frame().origin().heading == grid.frame().origin().heading;
  for (Cell cell; cell.y < grid.height(); ++cell.y) {
    if (is_aligned && std::memcmp(map->row(cell.y).data(), grid.row(cell.y).data(), grid.width()) == 0)
      continue;
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      const Occupancy told = told_at(map, grid.frame().map_from_grid(centre_of(cell)));
      const Occupancy truth = grid[cell];
      if (truth != kKeepOut && told < truth) unmapped[cell] = kOccupied;
      if (truth == kFree && told == kOccupied) absent[cell] = kOccupied;
      if (truth != kOccupied && told == kKeepOut) grid[cell] = kKeepOut;
    }
  }
  scene.unmapped = patches_of(unmapped);
  scene.absent = patches_of(absent);
}

}  // namespace

TrueScene true_scene_of(const Scenario& scenario, const Run& run) {
  const Mission& mission = scenario.mission;
  std::vector<Vec2> places = trail_of(run);
  places.push_back(mission.start.position);
  places.insert(places.end(), mission.goals.begin(), mission.goals.end());
  if (!scenario.world && mission.map) {
    const Box known = known_part_of(*mission.map).bounds;
    places.insert(places.end(), {known.low, known.high});
  }
  const double margin = 4 * scenario.vehicle.footprint.enclosing_radius() + 1;
  TrueScene scene{scenario.world ? *scenario.world : plane_around(places, margin)};
  if (!scenario.world || scenario.world != mission.map) compare_with(mission.map.get(), scene);

  scene.unmapped.insert(scene.unmapped.end(), scenario.polygons.begin(), scenario.polygons.end());
  for (const Polygon& polygon : scenario.polygons)
    places.insert(places.end(), polygon.begin(), polygon.end());
  scene.places = std::move(places);
  return scene;
}

Polyline trail_of(const Run& run) {
  Polyline trail;
  for (const TracePoint& point : run.trace) trail.push_back(point.pose.position);
  if (trail.empty()) {
    for (const Frame& frame : run.frames) trail.push_back(frame.pose.position);
  }
  return trail;
}

}  // namespace wayfield

#include "bench/workloads/generators.hpp"

#include "bench/baselines/opencv_maps.hpp"
#include "bench/workloads/draws.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::bench {
namespace {

void for_each_cell_in(const OccupancyGrid& map, const Box& area, const auto& visit) {
  const Cell low = cell_at(map.frame().grid_from_map(area.low));
  const Cell high = cell_at(map.frame().grid_from_map(area.high)) + Cell{1, 1};
  const CellRange cells = CellRange{low, high}.within(map.cells());
  for (int y = cells.low.y; y < cells.high.y; ++y) {
    for (int x = cells.low.x; x < cells.high.x; ++x) visit(Cell{x, y});
  }
}

}  // namespace

OccupancyGrid scattered_blocks(const BlockField& field, unsigned seed) {
  Draws random(seed);
  OccupancyGrid map = walled_field({field.side, field.side}, field.resolution);
  for (double to_block = field.blocked_share * squared(map.width()); to_block > 0;) {
    const Vec2 corner = random.point_in({{}, {field.side, field.side}});
    const Vec2 size = random.point_in({{0.5, 0.5}, {3, 3}});
    for_each_cell_in(map, {corner, corner + size}, [&](Cell cell) {
      if (map[cell] == Occupancy::kFree) --to_block;
      map[cell] = Occupancy::kOccupied;
    });
  }
  return map;
}

OccupancyGrid orchard(unsigned seed) {
  constexpr double kSide = 80;
  constexpr double kHeadland = 4;
  constexpr double kRowSpacing = 4;
  constexpr double kMissingShare = 0.05;
  Draws random(seed);
  OccupancyGrid map = walled_field({kSide, kSide}, 0.05);
  for (int row = 0; row * kRowSpacing <= kSide - 2 * kHeadland; ++row) {
    for (Vec2 trunk{kHeadland, kHeadland + row * kRowSpacing}; trunk.x <= kSide - kHeadland;) {
      if (random.between(0, 1) > kMissingShare) plant_tree(map, trunk, random.between(0.6, 1));
      trunk.x += random.between(1.5, 2);
    }
  }
  return map;
}

OccupancyGrid walled_field(Vec2 size, double resolution) {
  const Cell cells = cell_at(size / resolution + Vec2{0.5, 0.5});
  OccupancyGrid map(cells.x, cells.y, GridFrame(resolution), Occupancy::kOccupied);
  for (int y = 1; y < cells.y - 1; ++y)
    std::ranges::fill(map.row(y).subspan(1, cells.x - 2), Occupancy::kFree);
  return map;
}

void plant_tree(OccupancyGrid& map, Vec2 trunk, double radius) {
  for_each_cell_in(map, square_around(trunk, radius), [&](Cell cell) {
    if (distance(map.frame().map_from_grid(centre_of(cell)), trunk) <= radius)
      map[cell] = Occupancy::kOccupied;
  });
}

void fill(OccupancyGrid& map, const Box& area, Occupancy occupancy) {
  for_each_cell_in(map, area, [&](Cell cell) { map[cell] = occupancy; });
}

Box square_around(Vec2 centre, double half_side) {
  return {centre - Vec2{half_side, half_side}, centre + Vec2{half_side, half_side}};
}

std::vector<Trip> random_trips(const OccupancyGrid& map, const TripRules& rules, unsigned seed) {
  constexpr int kMostDraws = 10'000'000;
  Draws random(seed);
  const CellMask region = largest_region(cells_with_room(map, rules.room));
  const Box everywhere{{}, corner_of(map.cells().high)};
  std::vector<Trip> trips;
  for (int draw = 0; std::ssize(trips) < rules.count; ++draw) {
    WAYFIELD_ASSERT(draw < kMostDraws);
    const Cell start = cell_at(random.point_in(everywhere));
    const Cell goal = cell_at(random.point_in(everywhere));
    const Trip trip{map.frame().map_from_grid(centre_of(start)), map.frame().map_from_grid(centre_of(goal))};
    if (region.has(start) && region.has(goal) && distance(trip.start, trip.goal) >= rules.least_distance) {
      trips.push_back(trip);
    }
  }
  return trips;
}

}  // namespace wayfield::bench

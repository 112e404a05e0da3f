#include "bench/workloads/trap_maps.hpp"

#include "bench/workloads/draws.hpp"
#include "bench/workloads/generators.hpp"

namespace wayfield::bench {
namespace {

constexpr double kSide = 350 * TrapMap::kResolution;
constexpr double kThickness = 0.15;  // m, of walls
constexpr int kCrossings = 3;

void build_trap(OccupancyGrid& map, Vec2 middle, Vec2 half_size) {
  fill(map, {middle - half_size, middle + half_size}, Occupancy::kOccupied);
  const Vec2 half_inside = half_size - Vec2{kThickness, kThickness};
  fill(map, {middle - Vec2{half_size.x, half_inside.y}, middle + half_inside}, Occupancy::kFree);
}

void build_wall(OccupancyGrid& map, Vec2 door, double door_width) {
  fill(map, {{door.x, 0}, {door.x + kThickness, door.y - door_width / 2}}, Occupancy::kOccupied);
  fill(map, {{door.x, door.y + door_width / 2}, {door.x + kThickness, kSide}}, Occupancy::kOccupied);
}

/// Far enough apart that the robot passes between any two.
void scatter_clutter(OccupancyGrid& map, const Box& area, Draws& random) {
  constexpr double kSpacing = 1.5;
  constexpr int kDraws = 100;
  std::vector<Vec2> placed;
  for (int draw = 0; draw < kDraws; ++draw) {
    const Vec2 centre = random.point_in(area);
    if (std::ranges::any_of(placed, [&](Vec2 other) { return distance(centre, other) < kSpacing; })) continue;
    placed.push_back(centre);
    if (random.sign() > 0) {
      plant_tree(map, centre, random.between(0.15, 0.3));
    } else {
      fill(map, square_around(centre, random.between(0.12, 0.22)), Occupancy::kOccupied);
    }
  }
}

TrapMap trap_map(unsigned seed) {
  constexpr Box kWestEnd{{0.6, 0.6}, {1, 9.9}};
  constexpr Box kEastEnd{{9.7, 0.6}, {9.9, 9.9}};
  constexpr Box kSouthOfClutter{{6, 0.6}, {9.9, 0.7}};
  constexpr Box kNorthOfClutter{{6, 9.8}, {9.9, 9.9}};
  Draws random(seed);
  OccupancyGrid map = walled_field({kSide, kSide}, TrapMap::kResolution);
  const Vec2 trap = random.point_in({{2.6, 4}, {2.9, 6.5}});
  build_trap(map, trap, random.point_in({{0.8, 1.2}, {1.1, 2}}));
  const Vec2 door = random.point_in({{5, 1}, {5.3, 9.5}});
  build_wall(map, door, random.between(0.8, 1) + TrapMap::kResolution);
  scatter_clutter(map, {{6.6, 1.5}, {8.9, 9}}, random);

  std::vector<Trip> crossings(kCrossings);
  for (Trip& trip : crossings) trip = {random.point_in(kWestEnd), random.point_in(kEastEnd)};
  return {.map = std::move(map),
          .out_of_trap = {trap, {kEastEnd.high.x, trap.y}},
          .through_clutter = {random.point_in(kSouthOfClutter), random.point_in(kNorthOfClutter)},
          .crossings = std::move(crossings)};
}

}  // namespace

GroundVehicle TrapMap::robot() {
  GroundVehicle vehicle = round_vehicle(kRadius);
  vehicle.clearance = kClearance;
  return vehicle;
}

std::vector<TrapMap> trap_maps(int count) {
  std::vector<TrapMap> maps;
  for (int seed = 1; seed <= count; ++seed) maps.push_back(trap_map(seed));
  return maps;
}

}  // namespace wayfield::bench

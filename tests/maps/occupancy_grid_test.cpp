#include "wayfield/maps/occupancy_grid.hpp"

#include <gmock/gmock.h>

#include "maps/test_maps.hpp"
#include "wayfield/core/error.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(GridFrame, HonoursTheOriginsYaw) {
  const GridFrame frame(0.5, {{2, 3}, kPi / 2});
  EXPECT_LT(distance(frame.map_from_grid({4, 2}), {1, 5}), 1e-12);
  EXPECT_LT(distance(frame.grid_from_map({1, 5}), {4, 2}), 1e-12);
}

TEST(OccupancyGrid, RefusesASizePastTheLimit) {
  EXPECT_THAT([] { OccupancyGrid::require_size(20'001, 5); },
              ThrowsMessage<InputError>(HasSubstr("20001 x 5")));
  EXPECT_THROW(OccupancyGrid(0, 5), InputError);
}

TEST(OccupancyGrid, GrowsWithUnknownCellsAndKeepsItsPlace) {
  OccupancyGrid map(4, 4, GridFrame(0.5, {{1, 1}}));
  map[{1, 2}] = Occupancy::kOccupied;
  map.grow_to_hold(std::array{Vec2{-0.2, 4.1}});
  EXPECT_EQ(map.cells().high, (Cell{7, 7}));
  EXPECT_EQ(map[cell_at(map.frame().grid_from_map({1.75, 2.25}))], Occupancy::kOccupied);
  EXPECT_EQ(map[cell_at(map.frame().grid_from_map({-0.2, 4.1}))], Occupancy::kUnknown);
}

TEST(OccupancyGrid, AMaskOnTheSameLatticeMarksItsOwnCellsOnly) {
  const GridFrame frame(0.05, {{-7.3, 1.1}, 0.4});
  OccupancyGrid map(30, 20, frame);
  OccupancyGrid mask(30, 20, frame, Occupancy::kUnknown);
  fill(mask, {{0, 5}, {12, 20}});
  map.keep_out(mask);
  ASSERT_EQ(map.cells().high, mask.cells().high);
  for (int y = 0; y < 20; ++y) {
    for (int x = 0; x < 30; ++x)
      ASSERT_EQ((map[{x, y}]), x < 12 && y >= 5 ? Occupancy::kKeepOut : Occupancy::kFree);
  }
}

TEST(OccupancyGrid, AMaskOfAnyScaleAndAngleIsCoveredWhole) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Dice dice(seed);
    OccupancyGrid map(50, 50, GridFrame(0.1));
    OccupancyGrid mask(10, 10, GridFrame(dice.real(0.01, 0.5), {{2, 2}, dice.real(-3, 3)}));
    fill(mask, {{3, 4}, {9, 6}});
    map.grow_to_hold_zones(mask);
    map.keep_out(mask);
    for (int i = 0; i < 500; ++i) {
      const Vec2 point = mask.frame().map_from_grid({dice.real(3.01, 8.99), dice.real(4.01, 5.99)});
      ASSERT_EQ(map[cell_at(map.frame().grid_from_map(point))], Occupancy::kKeepOut) << "seed " << seed;
    }
    const Box zone{{3, 4}, {9, 6}};
    for (const Cell cell : blocked_cells(map)) {
      if (!map.cells().contains(cell) || map[cell] != Occupancy::kKeepOut) continue;
      const Vec2 centre = mask.frame().grid_from_map(map.frame().map_from_grid(centre_of(cell)));
      ASSERT_LT(distance(centre, zone.closest_to(centre)) * mask.frame().resolution(), 0.071);
    }
  }
}

}  // namespace
}  // namespace wayfield::test

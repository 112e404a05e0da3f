#include "wayfield/report/true_scene.hpp"

#include "report/image.hpp"
#include "report/test_runs.hpp"

namespace wayfield {
namespace {

bool covers(std::span<const Polygon> patches, Vec2 place) {
  return std::ranges::any_of(patches, [&](const Polygon& patch) { return contains(patch, place); });
}

TEST(TrueScene, TellsTheWorldFromTheMap) {
  OccupancyGrid world(400, 200, GridFrame(0.05));
  fill(world, {{198, 0}, {202, 80}}, Occupancy::kOccupied);
  fill(world, {{300, 20}, {320, 40}}, Occupancy::kOccupied);
  Scenario scenario = errand();
  scenario.world = std::make_shared<const OccupancyGrid>(world);

  const TrueScene scene = true_scene_of(scenario, straight_run());
  EXPECT_EQ(scene.unmapped.size(), 2);
  EXPECT_TRUE(covers(scene.unmapped, {15.5, 1.5}));
  EXPECT_TRUE(covers(scene.unmapped, {6, 2}));
  ASSERT_EQ(scene.absent.size(), 1);
  EXPECT_TRUE(covers(scene.absent, {10, 8}));
  EXPECT_EQ((scene.grid[{90, 170}]), Occupancy::kKeepOut);

  scenario.mission.map = nullptr;
  EXPECT_TRUE(covers(true_scene_of(scenario, straight_run()).unmapped, {10, 2}));
}

TEST(TrueScene, CoarsensAVerySpeckledWorld) {
  OccupancyGrid world(1000, 1000);
  for (int i = 0; i < 250'000; ++i) world[{2 * (i % 500), 2 * (i / 500)}] = Occupancy::kOccupied;
  const Scenario scenario{
      .vehicle = {}, .mission = {}, .world = std::make_shared<const OccupancyGrid>(world)};
  const TrueScene scene = true_scene_of(scenario, {});
  EXPECT_LE(scene.unmapped.size(), 10'000);
  EXPECT_TRUE(covers(scene.unmapped, {998.5, 998.5}));
}

TEST(DrivePicture, ShowsWhatWasOnNoMapAndWhereARunFailed) {
  wayfield::Run run = straight_run();
  run.outcome = Outcome::kContact;
  run.frames.resize(101);
  const Image image(drive_picture_png({"", errand(), run}));
  const Box keep_out = image.box_of(palette::kCells[static_cast<int>(Occupancy::kKeepOut)]);
  const double pixels_per_metre = keep_out.high.x - keep_out.low.x;
  const auto place_of = [&](Colour colour) {
    const Box box = image.box_of(colour);
    return Vec2{4, 8} + (between(box.low, box.high, 0.5) - keep_out.low) / pixels_per_metre;
  };
  EXPECT_LT(distance(place_of(palette::kUnmapped), {6, 2}), 0.05);
  EXPECT_LT(distance(place_of(palette::kAlarm), {7, 5}), 0.05);
  EXPECT_LT(distance(place_of(palette::kMover), {15, 1}), 0.05);
}

}  // namespace
}  // namespace wayfield

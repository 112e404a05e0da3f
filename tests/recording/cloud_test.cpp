#include "recording/bag_writer.hpp"
#include "recording/recording_test.hpp"
#include "support/real_data.hpp"

namespace wayfield {
namespace {

using enum PointField::Type;
using Clouds = RecordingTest;

constexpr double kCloudStamp = 1'700'000'000;

std::vector<PointField> xyz() { return {{"x", 0}, {"y", 4}, {"z", 8}}; }

std::string point_bytes(const std::vector<Vec3>& points) {
  std::string bytes;
  for (const Vec3 point : points) {
    for (const double value : {point.x, point.y, point.z}) bytes += bytes_of(static_cast<float>(value));
  }
  return bytes;
}

std::string bag_of(const PointCloudBody& cloud, const std::optional<RosPose>& mount = {},
                   std::string_view frame = "laser") {
  BagWriter bag;
  bag.add_cloud(kCloudStamp, cloud, frame);
  if (mount) bag.add_transform(0, "base_link", "laser", *mount);
  return bag.mcap();
}

std::string bag_of(const std::vector<Vec3>& points, const std::optional<RosPose>& mount = {},
                   std::string_view frame = "laser") {
  return bag_of({1, points.size(), xyz(), false, 12, 0, point_bytes(points)}, mount, frame);
}

/// What 16 lines see in a round room with a radius of 6 m about the lidar.
std::vector<Vec3> round_room(const Pose3& mount) {
  std::vector<Vec3> points;
  for (int step = 0; step < 900; ++step) {
    for (int elevation = -15; elevation <= 15; elevation += 2) {
      const Vec2 level = std::cos(to_radians(elevation)) * direction(to_radians(0.4 * step));
      const Vec3 ray{level.x, level.y, std::sin(to_radians(elevation))};
      const Vec3 in_room = mount.turned(ray);
      const double to_floor = in_room.z < 0 ? -mount.origin.z / in_room.z : kInfinity;
      points.push_back(std::min(6 / std::hypot(in_room.x, in_room.y), to_floor) * ray);
    }
  }
  return points;
}

TEST_F(Clouds, KeepTheNearestPointOfEachBearingInTheBand) {
  const std::string bag = bag_of({{0, 4, 0},
                                  {5, 0, 0.3},
                                  {3, 0, 0.1},
                                  {1, 0, 0.5},
                                  {2, 0, -0.2},
                                  {0, -2, 0},
                                  {0, 0, 0},
                                  {std::nan(""), 1, 0},
                                  {kInfinity, 1, 0}});
  const Sweep sweep = read(bag).sweeps.at(0);
  ASSERT_EQ(sweep.beams.size(), 3);
  EXPECT_TRUE(is_near(sweep.beams[0].end(), {0, -2}));
  EXPECT_TRUE(is_near(sweep.beams[1].end(), {3, 0}));
  EXPECT_TRUE(is_near(sweep.beams[2].end(), {0, 4}));
  EXPECT_TRUE(is_near(read(bag, {.band = {0.45, 1}}).sweeps.at(0).beams.at(0).end(), {1, 0}));
  EXPECT_THAT(read(bag, {.band = {5, 6}}).facts.warnings, Contains(HasSubstr("--height-band")));
  EXPECT_THAT(refusal(bag, {.band = {1, 0}}), HasSubstr("low end must be below"));
}

TEST_F(Clouds, ShowTheWallsAndNeverTheFloorOnAnyMount) {
  for (const RosPose& mount : {ros_pose({0.3, 0, 0.6}), ros_pose({0, 0, 0.08}),
                               ros_pose({0.3, 0.1, 0.6}, 1, 0.2), ros_pose({0, 0, 0.1}, 2, 0.1, kPi)}) {
    const Sweep sweep = read(bag_of(round_room(mount.frame()), mount)).sweeps.at(0);
    EXPECT_GT(sweep.beams.size(), 850);
    EXPECT_TRUE(is_near(sweep.origin, {mount.position.x, mount.position.y}));
    for (const Beam& beam : sweep.beams) ASSERT_NEAR(distance(beam.end(), sweep.origin), 6, 1e-3);
  }
}

TEST_F(Clouds, InTheBasesOwnFrameAreCutAboveTheFloor) {
  EXPECT_TRUE(is_near(
      read(bag_of({{1, 0, 0.01}, {2, 0, 0.5}}, {}, "base_link")).sweeps.at(0).beams.at(0).end(), {2, 0}));
}

TEST_F(Clouds, MayHaveAnyLayout) {
  // Two padded rows of one big-endian point each, with its fields reversed and of three types.
  std::string data;
  for (const double y : {-1.0, 1.0}) {
    data.append(bytes_of(0.25F, true))
        .append(bytes_of(y, true))
        .append(bytes_of<std::int16_t>(3, true))
        .append(6, 'p');
  }
  const Sweep sweep =
      read(bag_of({2, 1, {{"z", 0}, {"y", 4, kFloat64}, {"x", 12, kInt16}}, true, 16, 20, data}))
          .sweeps.at(0);
  EXPECT_TRUE(is_near(sweep.beams.at(0).end(), {3, -1}));
  EXPECT_TRUE(is_near(sweep.beams.at(1).end(), {3, 1}));
  EXPECT_THAT(read(bag_of(PointCloudBody())).sweeps.at(0).beams, IsEmpty());
}

TEST_F(Clouds, TakeEachMakersPointTimes) {
  const auto delay = [&](std::string_view name, PointField::Type type, const std::string& value) {
    std::vector<PointField> fields = xyz();
    fields.push_back({name, 12, type});
    const std::string data = point_bytes({{1, 0, 0}}) + value;
    return read(bag_of({1, 1, fields, false, data.size(), data.size(), data})).sweeps.at(0).beams.at(0).delay;
  };
  EXPECT_NEAR(delay("time", kFloat32, bytes_of(-0.03F)), -0.03, 1e-6);
  EXPECT_NEAR(delay("t", kUint32, bytes_of(30'000'000)), 0.03, 1e-6);
  EXPECT_NEAR(delay("timestamp", kFloat64, bytes_of(kCloudStamp + 0.03)), 0.03, 1e-6);
  EXPECT_NEAR(delay("timestamp", kFloat64, bytes_of((kCloudStamp + 0.03) * 1e9)), 0.03, 1e-6);
  EXPECT_EQ(delay("time", kFloat32, bytes_of(3000.0F)), 0);
}

TEST_F(Clouds, ThatContradictThemselvesAreRefused) {
  const std::string data = point_bytes({{1, 0, 0}});
  EXPECT_THAT(refusal(bag_of({4'000'000'000, 4'000'000'000, xyz(), false, 12, 12, data})),
              HasSubstr("holds 12 bytes"));
  EXPECT_THAT(refusal(bag_of({1, 1, xyz(), false, 0, 0, data})), HasSubstr("a point has 0 bytes"));
  EXPECT_THAT(refusal(bag_of({1, 1, {{"range", 0}}, false, 12, 12, data})), HasSubstr("fields x and y"));
}

using RealCloud = RealDataTest;

TEST_F(RealCloud, FromAVlp16GivesBeamsInOrderWithTheirTimes) {
  constexpr std::size_t kPoints = 14'831;
  const std::string pcd = content_of(data("logs/vlp16/1673400472138016708.pcd"));
  std::vector<PointField> fields = xyz();
  fields.push_back({"time_stamp", 28, kUint32});
  const std::string_view points = std::string_view(pcd).substr(pcd.find("DATA binary\n") + 12, 32 * kPoints);
  const TempFolder folder;
  const Sweep sweep =
      read_all(folder.write("log", bag_of({1, kPoints, fields, false, 32, 0, points}))).sweeps.at(0);
  EXPECT_GT(sweep.beams.size(), 500);
  EXPECT_TRUE(std::ranges::is_sorted(sweep.beams.begin() + 1, sweep.beams.end(), {},
                                     [](const Beam& beam) { return heading_of(beam.end()); }));
  // This sample counts time from the start of each packet, which lasts 1.3 ms.
  EXPECT_NEAR(std::ranges::max(sweep.beams, {}, &Beam::delay).delay, 0.0013, 1e-4);
}

}  // namespace
}  // namespace wayfield

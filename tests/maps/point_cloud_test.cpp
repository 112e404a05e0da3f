#include "wayfield/maps/point_cloud.hpp"

#include <gtest/gtest.h>

#include <random>

#include "wayfield/core/error.hpp"
#include "wayfield/maps/solids.hpp"
#include "wayfield/maps/triangle_voxels.hpp"

namespace wayfield {
namespace {

constexpr double kSmallVehicle = 0.065;  // m; the radius of a Crazyflie with its propellers.

/// A rectangle with a corner at `corner` and the sides `u` and `v`.
struct Patch {
  Vec3 corner;
  Vec3 u;
  Vec3 v;

  [[nodiscard]] Vec3 at(double along_u, double along_v) const { return corner + along_u * u + along_v * v; }

  void scan(double u_step, double v_step, std::vector<Vec3>& points) const {
    for (int i = 0; i * u_step <= norm(u) + 1e-9; ++i) {
      for (int j = 0; j * v_step <= norm(v) + 1e-9; ++j)
        points.push_back(at(i * u_step / norm(u), j * v_step / norm(v)));
    }
  }

  void scatter(int count, std::vector<Vec3>& points) const {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> share;
    for (int i = 0; i < count; ++i) points.push_back(at(share(random), share(random)));
  }

  /// The radius of the largest ball that is free and centred on the patch.
  [[nodiscard]] double widest_hole(const VoxelGrid& grid) const {
    constexpr int kSteps = 100;
    const Solids solids(grid);
    double widest = 0;
    for (int i = 0; i <= kSteps; ++i) {
      for (int j = 0; j <= kSteps; ++j)
        widest = std::max(widest, solids.clearance(at(1.0 * i / kSteps, 1.0 * j / kSteps), 1));
    }
    return widest;
  }
};

constexpr Patch kFloor{{0, 0, 0}, {10, 0, 0}, {0, 10, 0}};
constexpr Patch kSquareWall{{4, 1, 0}, {0, 6, 0}, {0, 0, 3}};
constexpr Patch kSlantedWall{{2, 1, 0}, {3.6, 4.8, 0}, {0, 0, 3}};

TEST(PointCloud, AWallHasNoHolesHoweverItWasScanned) {
  for (const Patch& wall : {kSquareWall, kSlantedWall}) {
    std::vector<std::vector<Vec3>> scans(6);
    wall.scan(0.1, 0.1, scans[0]);
    wall.scan(0.5, 0.5, scans[1]);
    wall.scan(0.01, 0.3, scans[2]);
    wall.scatter(1000, scans[3]);
    wall.scatter(10'000, scans[4]);
    wall.scan(0.3, 0.3, scans[5]);
    kFloor.scan(0.04, 0.04, scans[5]);
    for (const std::vector<Vec3>& scan : scans) {
      for (const std::optional<double> resolution : {std::optional<double>(), {0.03}}) {
        EXPECT_LT(wall.widest_hole(voxelise({scan}, resolution)), kSmallVehicle)
            << scan.size() << " points, at " << resolution.value_or(0);
      }
    }
  }
}

TEST(PointCloud, AWindowStaysOpenFarFromTheOrigin) {
  const Vec3 shift{500'000.013, 5'400'000.027, 300};
  std::vector<Vec3> points;
  kFloor.scan(0.05, 0.05, points);
  kSquareWall.scan(0.05, 0.05, points);
  std::erase_if(points,
                [](Vec3 point) { return std::abs(point.y - 4) < 0.29 && std::abs(point.z - 1.5) < 0.29; });
  for (Vec3& point : points) point = point + shift;
  EXPECT_NEAR(Solids(voxelise({points})).clearance(shift + Vec3(4, 4, 1.5)), 0.25, 0.03);
}

TEST(PointCloud, StrayPointsBlockOnlyTheirOwnVoxels) {
  std::vector<Vec3> points;
  kFloor.scan(0.1, 0.1, points);
  kSquareWall.scan(0.1, 0.1, points);
  const VoxelGrid clean = voxelise({points});
  points.insert(points.end(),
                {{900, 3, 1}, {2, 2, -4000}, {1e30, 0, 0}, {std::nan(""), 1, 1}, {4.8, 1.5, 0.8}});
  const VoxelGrid grid = voxelise({points});
  EXPECT_EQ(grid.resolution(), 0.1);
  EXPECT_EQ(grid.size(), clean.size());
  EXPECT_NEAR(Solids(grid).clearance(Vec3(5.05, 1.5, 0.8)), 0.2, 1e-4);
}

TEST(PointCloud, AThinMastIsNoOutlier) {
  std::vector<Vec3> points;
  kFloor.scan(0.05, 0.05, points);
  for (int i = 300; i >= 0; --i) points.emplace_back(5, 5, 0.2 * i);
  points.emplace_back(5, 5, 500);
  const VoxelGrid grid = voxelise({points});
  EXPECT_NEAR(grid.bounds().high.z, 60, grid.resolution());
  EXPECT_LT(Solids(grid).clearance(Vec3(5, 5, 50)), 1e-4);
}

TEST(PointCloud, AMeshIsClosedBetweenItsCorners) {
  const Patch& wall = kSlantedWall;
  const VoxelGrid grid =
      voxelise({{wall.at(0, 0), wall.at(1, 0), wall.at(1, 1), wall.at(0, 1)}, {{0, 1, 2}, {0, 2, 3}}});
  EXPECT_LT(wall.widest_hole(grid), 1e-4);
  EXPECT_GT(Solids(grid).clearance(wall.at(0.5, 0.5) + Vec3(0.4, -0.3, 0)), 0.4);
}

TEST(PointCloud, AMeshThatWouldTakeMinutesToDrawIsRefused) {
  // Each triangle crosses half of 1000 by 1000 rows.
  PointCloud mesh{{{0, 0, 0}, {0, 10, 0}, {0, 0, 10}}};
  mesh.triangles.resize(2000, {0, 1, 2});
  EXPECT_THROW(voxelise(mesh, 0.01), InputError);
  EXPECT_EQ(voxelise(mesh, 1).size(), (Voxel{1, 11, 11}));
}

/// By separating axes.
bool meets_unit_cube(const std::array<Vec3, 3>& corners, Vec3 centre) {
  std::vector<Vec3> axes{
      {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, cross(corners[1] - corners[0], corners[2] - corners[0])};
  for (int i = 0; i < 9; ++i) axes.push_back(cross(axes[i / 3], corners[i % 3] - corners[(i + 1) % 3]));
  return std::ranges::all_of(axes, [&](Vec3 axis) {
    const auto along = [&](int i) { return dot(axis, corners[i] - centre); };
    const auto [low, high] = std::minmax({along(0), along(1), along(2)});
    return std::max(low, -high) <= (std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z)) / 2;
  });
}

TEST(PointCloud, ATriangleOccupiesJustTheVoxelsThatItMeets) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> within(0, 8);
  for (int trial = 0; trial < 100; ++trial) {
    std::array<Vec3, 3> corners;
    for (Vec3& corner : corners) corner = {within(random), within(random), within(random)};
    VoxelGrid grid({8, 8, 8});
    occupy_triangle(grid, corners);
    for (int i = 0; i < 512; ++i) {
      const Voxel voxel{i % 8, i / 8 % 8, i / 64};
      ASSERT_EQ(grid[voxel] == Occupancy::kOccupied,
                meets_unit_cube(corners, Vec3(voxel.x, voxel.y, voxel.z) + on_all_axes(0.5)))
          << trial;
    }
  }
}

}  // namespace
}  // namespace wayfield

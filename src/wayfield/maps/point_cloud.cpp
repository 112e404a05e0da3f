#include "wayfield/maps/point_cloud.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/maps/point_spacing.hpp"
#include "wayfield/maps/triangle_voxels.hpp"
#include "wayfield/maps/voxel_side.hpp"

namespace wayfield {
namespace {

constexpr double kMostVoxels = 1e8;
constexpr Box3 kNothing{on_all_axes(kInfinity), on_all_axes(-kInfinity)};
constexpr Box3 kWorld{on_all_axes(-1e8), on_all_axes(1e8)};

/// Those in no triangle.
std::vector<Vec3> loose_points(const PointCloud& cloud) {
  std::vector<bool> is_corner(cloud.points.size());
  for (const auto& triangle : cloud.triangles) {
    for (const int corner : triangle) is_corner[corner] = true;
  }
  std::vector<Vec3> loose;
  for (std::size_t i = 0; i < is_corner.size(); ++i) {
    if (!is_corner[i]) loose.push_back(cloud.points[i]);
  }
  return loose;
}

Box3 bounds_of_triangles(const PointCloud& cloud) {
  Box3 bounds = kNothing;
  for (const auto& triangle : cloud.triangles) {
    for (const int corner : triangle) {
      if (corner < 0 || corner >= std::ssize(cloud.points)) {
        throw InputError(fmt::format("a face uses vertex {}, but there are {}, counted from 0", corner,
                                     cloud.points.size()));
      }
      if (!kWorld.holds(cloud.points[corner])) {
        throw InputError(fmt::format("a face uses vertex {}, which is not a place within {} m of 0", corner,
                                     kWorld.high.x));
      }
      bounds = bounds.grown_to(cloud.points[corner]);
    }
  }
  return bounds;
}

/// A small file can hold many large triangles. Each is drawn row by row, and the rows run along x.
void require_drawable(const PointCloud& cloud, double side) {
  constexpr double kMostRows = 1e9;
  double rows = 0;
  for (const auto& [a, b, c] : cloud.triangles) {
    const Vec3 ab = (cloud.points[b] - cloud.points[a]) / side;
    const Vec3 ac = (cloud.points[c] - cloud.points[a]) / side;
    rows += std::abs(cross(ab, ac).x) / 2 + std::max(std::hypot(ab.y, ab.z), std::hypot(ac.y, ac.z));
  }
  if (rows <= kMostRows) return;
  throw InputError(
      fmt::format("the triangles cross {:.0f} rows of voxels of {} m in all, but may cross at most {:.0f}; "
                  "choose a coarser resolution",
                  rows, side, kMostRows));
}

/// The box that holds all but a hundredth of the points at each side.
Box3 bulk_of(const std::vector<Vec3>& points) {
  constexpr std::size_t kEnough = 100'000;
  Box3 bulk;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double> values;
    for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / kEnough)
      values.push_back(points[i][axis]);
    std::ranges::sort(values);
    bulk.low[axis] = values[values.size() / 100];
    bulk.high[axis] = values[values.size() - 1 - values.size() / 100];
  }
  return bulk;
}

/// Holds the points near the bulk, and those that lead on from them in short steps, as a mast or a wire does.
Box3 bounds_without_outliers(const std::vector<Vec3>& points) {
  // A few metres in any case, as many points may lie at the sensor itself.
  constexpr double kLeastReach = 10;
  const Box3 bulk = bulk_of(points);
  const double reach = std::max(distance(bulk.low, bulk.high), kLeastReach);
  const Box3 near = bulk.grown_by(reach);
  Box3 bounds = kNothing;
  std::vector<Vec3> far;
  for (const Vec3 point : points) {
    if (near.holds(point)) {
      bounds = bounds.grown_to(point);
    } else {
      far.push_back(point);
    }
  }
  std::ranges::sort(far, {}, [&](Vec3 point) { return distance(point, near.closest_to(point)); });
  for (const Vec3 point : far) {
    if (bounds.grown_by(reach / 5).holds(point)) bounds = bounds.grown_to(point);
  }
  return bounds;
}

void drop_outliers(std::vector<Vec3>& points, const Box3& mesh_bounds) {
  std::erase_if(points, [](Vec3 point) { return !kWorld.holds(point); });
  if (points.empty()) return;
  const Box3 bounds = bounds_without_outliers(points);
  std::erase_if(points, [&](Vec3 point) { return !bounds.holds(point) && !mesh_bounds.holds(point); });
}

}  // namespace

VoxelGrid voxelise(PointCloud cloud, std::optional<double> resolution) {
  Box3 bounds = bounds_of_triangles(cloud);
  const bool is_mesh = !cloud.triangles.empty();
  std::vector<Vec3> loose = is_mesh ? loose_points(cloud) : std::move(cloud.points);
  drop_outliers(loose, bounds);
  if (loose.empty() && !is_mesh) throw InputError("the cloud has no point with a finite x, y and z");
  for (const Vec3 point : loose) bounds = bounds.grown_to(point);

  const double finest = finest_round_side(bounds.high - bounds.low, kMostVoxels);
  const PointSpacing spacing = PointSpacing::measure(loose, bounds, finest);
  const double side = resolution.value_or(is_mesh ? finest : spacing.usual());
  const CloudLattice lattice(bounds, side);
  require_drawable(cloud, side);
  VoxelGrid grid(lattice.size, side, lattice.origin);
  for (const Vec3 point : loose) {
    // A gap narrower than a voxel leaves no voxel free.
    const double growth = std::max(spacing.near(point) - side, 0.0) / 2;
    grid.fill(grid.voxels_in(Box3{point, point}.grown_by(growth)), Occupancy::kOccupied);
  }
  for (const auto& [a, b, c] : cloud.triangles)
    occupy_triangle(grid, {cloud.points[a], cloud.points[b], cloud.points[c]});
  return grid;
}

}  // namespace wayfield

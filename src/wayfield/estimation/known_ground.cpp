#include "wayfield/estimation/known_ground.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"
#include "wayfield/estimation/grid_surfaces.hpp"
#include "wayfield/estimation/particle_cloud.hpp"
#include "wayfield/maps/distance_kernels.hpp"

namespace wayfield {
namespace {

Box bounds_of_map(const OccupancyGrid& map) {
  Polyline corners;
  for (const Cell corner : {Cell{}, Cell{map.width(), 0}, Cell{0, map.height()}, map.cells().high})
    corners.push_back(map.frame().map_from_grid(corner_of(corner)));
  return bounds_of(corners);
}

Box checked_bounds(const OccupancyGrid& map) {
  if (!KnownGround::can_hold(map))
    throw InputError(
        fmt::format("the map is over {} m across, too large to localise in", KnownGround::kMaxSide));
  return bounds_of_map(map);
}

}  // namespace

bool KnownGround::can_hold(const OccupancyGrid& map) {
  const auto [low, high] = bounds_of_map(map);
  return std::max(high.x - low.x, high.y - low.y) <= kMaxSide && norm(low) < 1e8;
}

KnownGround::KnownGround(const OccupancyGrid& map)
    : frame_(map.frame()),
      bounds_(checked_bounds(map)),
      occupied_(map.width(), map.height()),
      free_(map.width(), map.height()),
      surfaces_(surfaces_of(map)),
      likelihood_(likelihood_field(surfaces_.points(), bounds_)) {
  std::vector<BitGrid::Word> softer(BitGrid::word_of(map.width() - 1) + 1);
  for (int y = 0; y < map.height(); ++y) {
    BitGrid::Word* occupied = occupied_.row(y);
    BitGrid::Word* free = free_.row(y);
    distance_kernels::pack_free_cells(map.row(y), Occupancy::kUnknown, free);
    distance_kernels::pack_free_cells(map.row(y), Occupancy::kOccupied, softer.data());
    distance_kernels::pack_free_cells(map.row(y), Occupancy::kKeepOut, occupied);
    for (std::size_t i = 0; i < softer.size(); ++i) {
      free[i] |= ~occupied[i];  // A robot can stand in a keep-out zone.
      occupied[i] &= ~softer[i];
    }
  }
}

const SearchGround& KnownGround::everywhere() {
  if (!everywhere_) {
    everywhere_.emplace(surfaces_.points(), bounds_, SearchGround::kLongestRange,
                        [&](Vec2 place) { return is_free(place); });
  }
  return *everywhere_;
}

bool KnownGround::is_free(Vec2 position) const {
  const Cell cell = cell_at(frame_.grid_from_map(position));
  return free_.cells().contains(cell) && free_[cell];
}

bool KnownGround::is_hidden(Vec2 from, Vec2 to) const {
  // Not at either end, where a small error in the pose would do it.
  constexpr double kStride = 0.7;  // cells
  const double margin = 0.25 / frame_.resolution() + 1;
  const Vec2 start = frame_.grid_from_map(from);
  const Vec2 beam = frame_.grid_from_map(to) - start;
  const Vec2 along = unit(beam);
  const auto strides = static_cast<int>((norm(beam) - 2 * margin) / kStride);
  for (int i = 0; i < strides; ++i) {
    const Cell cell = cell_at(start + (margin + i * kStride) * along);
    if (occupied_.cells().contains(cell) && occupied_[cell]) return true;
  }
  return false;
}

double KnownGround::conflict(const SurfacePoints& points, const Pose2& pose, Vec2 lidar) const {
  /// A longer beam passes over or through too much that another scan has mapped.
  constexpr double kFurthestJudged = 20;  // m
  constexpr std::size_t kBeams = 64;
  const double on_surface = 0.1 + frame_.resolution();
  /// A few hits prove nothing.
  constexpr int kBenefitOfDoubt = 6;
  const Vec2 turn = direction(pose.heading);
  int agreeing = kBenefitOfDoubt;
  int hidden = 0;
  for (const Vec2 point : points.sample(kBeams)) {
    const Vec2 hit = pose.position + rotated(point, turn);
    if (surfaces_.distance_to(hit) < on_surface) {
      ++agreeing;
    } else if (norm(point) < kFurthestJudged && is_hidden(pose.position + rotated(lidar, turn), hit)) {
      ++hidden;
    }
  }
  return static_cast<double>(hidden) / (hidden + agreeing);
}

}  // namespace wayfield

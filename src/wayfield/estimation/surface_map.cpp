#include "wayfield/estimation/surface_map.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstring>
#include <utility>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr int kReachInCells = 4;
constexpr int kMostHits = 60;
constexpr double kSameAlong = 0.07;   // m
constexpr double kSameAcross = 0.08;  // m

constexpr std::array<Cell, 69> steps_in_reach() {
  std::array<Cell, 69> steps{};
  std::size_t count = 0;
  for (int square = 0; square <= 20; ++square) {
    for (int y = -kReachInCells; y <= kReachInCells; ++y) {
      for (int x = -kReachInCells; x <= kReachInCells; ++x) {
        if (x * x + y * y == square) steps.at(count++) = {x, y};
      }
    }
  }
  return steps;
}

/// For the cells round a new point, the rank of the step to it. Rows are padded, so that a whole row of a
/// tile can be taken from any offset.
constexpr int kStampMiddle = 24;
constexpr auto kStamp = [] {
  std::array<std::array<std::uint8_t, 2 * kStampMiddle>, 2 * kReachInCells + 1> stamp{};
  for (auto& row : stamp) row.fill(255);
  std::uint8_t rank = 0;
  for (const Cell step : steps_in_reach())
    stamp.at(kReachInCells - step.y).at(kStampMiddle - step.x) = rank++;
  return stamp;
}();

bool is_same_spot(const SurfacePoint& known, const SurfacePoint& hit) {
  const Vec2 offset = hit.position - known.position;
  const double flatness = squared_norm(known.normal);
  if (flatness < 0.25) return squared_norm(offset) < squared(kSameAlong);
  return dot(known.normal, hit.normal) >= 0 &&
         squared(cross(known.normal, offset)) < flatness * squared(kSameAlong) &&
         squared(dot(known.normal, offset)) < flatness * squared(kSameAcross);
}

}  // namespace

constinit const std::array<Cell, 69> SurfaceMap::kSteps = steps_in_reach();

SurfacePoint SurfaceMap::unpacked(Packed point, Cell cell) {
  return {kCellSize * (corner_of(cell) + (1 / Packed::kPerCell) * corner_of({point.x, point.y})),
          (1 / Packed::kPerNormal) * corner_of({point.normal_x, point.normal_y})};
}

void SurfaceMap::add(const SurfacePoints& points, const Pose2& map_from_points) {
  ++scan_;
  const Vec2 turn = direction(map_from_points.heading);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const SurfacePoint point = points[i];
    add({map_from_points.position + rotated(point.position, turn), rotated(point.normal, turn)});
  }
}

void SurfaceMap::add(const SurfacePoint& point, int scans) {
  const Cell cell = cell_of(point.position + kStandOff * point.normal);
  const Tile* tile = tile_at(cell);
  if (const std::uint8_t rank = tile != nullptr ? tile->nearest[index_in_tile(cell)] : kNoRank;
      rank != kNoRank) {
    const Cell home = cell + kSteps[rank];
    const SurfacePoint known = unpacked(tile_at(home)->points[index_in_tile(home)], home);
    if (home == cell ? dot(known.normal, point.normal) >= 0 : is_same_spot(known, point))
      return average_into(home, point);
    if (home == cell) return;
  }
  average_into(cell, point);
  own_tile_at(cell).points[index_in_tile(cell)].scans = static_cast<std::uint8_t>(scans);
  announce(cell);
}

void SurfaceMap::average_into(Cell home, const SurfacePoint& point) {
  const int index = index_in_tile(home);
  // A settled point is left alone, which also keeps its tile shared.
  if (const Tile* shared = tile_at(home); shared != nullptr && shared->points[index].hits >= kMostHits)
    return;
  Tile& tile = own_tile_at(home);
  const double share = 1.0 / ++tile.points[index].hits;
  const auto move = [&](std::int16_t& mean, double value) {
    mean = static_cast<std::int16_t>(floor_to_int(mean + share * (value - mean) + 0.5));
  };
  const Vec2 position = Packed::kPerCell * ((1 / kCellSize) * point.position - corner_of(home));
  Packed& mean = tile.points[index];
  if (std::exchange(tile.last_scan[index], scan_) != scan_) ++mean.scans;
  move(mean.x, position.x);
  move(mean.y, position.y);
  move(mean.normal_x, Packed::kPerNormal * point.normal.x);
  move(mean.normal_y, Packed::kPerNormal * point.normal.y);
}

void SurfaceMap::announce(Cell home) {
  const Cell reach{kReachInCells, kReachInCells};
  const Cell first = tile_of(home - reach);
  const Cell last = tile_of(home + reach);
  for (int tile_y = first.y; tile_y <= last.y; ++tile_y) {
    for (int tile_x = first.x; tile_x <= last.x; ++tile_x) {
      const Cell corner{tile_x * kTileSide, tile_y * kTileSide};
      const Cell local = home - corner;
      std::uint8_t* nearest = own_tile_at(corner).nearest.data();
      for (int y = std::max(local.y - kReachInCells, 0);
           y <= std::min(local.y + kReachInCells, kTileSide - 1); ++y) {
        // Through a copy, so that the compiler sees one vector instruction.
        std::array<std::uint8_t, kTileSide> row{};
        std::memcpy(row.data(), &kStamp[y - local.y + kReachInCells][kStampMiddle - local.x], kTileSide);
        for (int x = 0; x < kTileSide; ++x) row[x] = std::min(row[x], nearest[y * kTileSide + x]);
        std::memcpy(nearest + y * kTileSide, row.data(), kTileSide);
      }
    }
  }
}

SurfaceMap::Tile& SurfaceMap::own_tile_at(Cell cell) {
  if (tile_at(cell) == nullptr) grow_to_hold(tile_of(cell));
  const Cell place = tile_of(cell) - first_tile_;
  std::shared_ptr<Tile>& tile = tiles_[place.y * columns_ + place.x];
  if (!tile) {
    tile = std::make_shared<Tile>();
    tile->nearest.fill(kNoRank);
  } else if (tile.use_count() > 1) {
    tile = std::make_shared<Tile>(*tile);
  }
  // Another thread may just have copied the tile and let go of it.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *tile;
}

void SurfaceMap::grow_to_hold(Cell tile) {
  const Cell size{static_cast<int>(columns_), static_cast<int>(rows_)};
  if (CellRange{first_tile_, first_tile_ + size}.contains(tile)) return;
  if (empty()) first_tile_ = tile;
  // With room to spare, so that growing takes constant time on average.
  const auto widened = [](int first, int count, int wanted) {
    const int spare = 4 + count / 8;
    const int low = wanted < first ? wanted - spare : first;
    const int high = wanted >= first + count ? wanted + 1 + spare : first + count;
    if ((high - low - spare) * kTileSide * kCellSize > 1.3 * kMaxExtent)
      throw InputError(fmt::format("the map spans more than {} m, which is the limit", kMaxExtent));
    return std::pair(low, static_cast<unsigned>(high - low));
  };
  const auto [first_x, columns] = widened(first_tile_.x, size.x, tile.x);
  const auto [first_y, rows] = widened(first_tile_.y, size.y, tile.y);
  std::vector<std::shared_ptr<Tile>> tiles(static_cast<std::size_t>(columns) * rows);
  for (int y = 0; y < size.y; ++y) {
    std::move(tiles_.begin() + y * columns_, tiles_.begin() + (y + 1) * columns_,
              tiles.begin() + (y + first_tile_.y - first_y) * columns + (first_tile_.x - first_x));
  }
  tiles_ = std::move(tiles);
  first_tile_ = {first_x, first_y};
  columns_ = columns;
  rows_ = rows;
}

double SurfaceMap::distance_to(Vec2 position) const {
  const Cell cell = cell_of(position);
  return distance(position, unpacked(nearest(cell), cell).position);
}

std::vector<SurfacePoint> SurfaceMap::points(int least_hits) const {
  std::vector<SurfacePoint> found;
  for (std::size_t place = 0; place < tiles_.size(); ++place) {
    if (!tiles_[place]) continue;
    const Cell tile =
        first_tile_ + Cell{static_cast<int>(place % columns_), static_cast<int>(place / columns_)};
    for (int index = 0; index < kTileCells; ++index) {
      if (tiles_[place]->points[index].hits < least_hits) continue;
      found.push_back(unpacked(tiles_[place]->points[index], {tile.x * kTileSide + index % kTileSide,
                                                              tile.y * kTileSide + index / kTileSide}));
    }
  }
  return found;
}

}  // namespace wayfield

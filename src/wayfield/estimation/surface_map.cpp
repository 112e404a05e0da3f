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
constexpr float kSameAlong = 0.07F;   // m
constexpr float kSameAcross = 0.08F;  // m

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

/// Whether a hit at an offset of `x` and `y` from a known point is on that point.
bool is_same_spot(const SurfaceMap::Spot& known, float x, float y, bool same_side, bool same_cell) {
  const float flatness = known.normal_x * known.normal_x + known.normal_y * known.normal_y;
  const float along = known.normal_x * y - known.normal_y * x;
  const float across = known.normal_x * x + known.normal_y * y;
  // In bits, as no branch predictor can foresee these.
  const auto bit = [](bool value) { return static_cast<unsigned>(value); };
  const unsigned on_post = bit(flatness < 0.25F) & bit(x * x + y * y < kSameAlong * kSameAlong);
  const unsigned on_wall = bit(flatness >= 0.25F) &
                           bit(along * along < flatness * (kSameAlong * kSameAlong)) &
                           bit(across * across < flatness * (kSameAcross * kSameAcross));
  return ((bit(same_side) & (bit(same_cell) | on_wall)) | (bit(!same_cell) & on_post)) != 0;
}

/// One axis of a block of points, as the cells that they are filed in and their places in them.
struct Filed {
  Filed(const SurfacePoints::Block& block, Vec2 axis, double offset) {
    const auto [x, y, start] =
        std::array{static_cast<float>(axis.x), static_cast<float>(axis.y), static_cast<float>(offset)};
    for (std::size_t i = 0; i < SurfacePoints::kBlock; ++i) {
      const float position = start + (x * block.x[i] + y * block.y[i]);
      normal[i] = x * block.normal_x[i] + y * block.normal_y[i];
      const float probe = (position + static_cast<float>(SurfaceMap::kStandOff) * normal[i]) *
                          static_cast<float>(1 / SurfaceMap::kCellSize);
      cell[i] = static_cast<int>(probe);
      cell[i] -= static_cast<int>(probe < static_cast<float>(cell[i]));
      in_cell[i] = position - SurfaceMap::length_of(cell[i]);
    }
  }

  int cell[SurfacePoints::kBlock];
  float in_cell[SurfacePoints::kBlock];
  float normal[SurfacePoints::kBlock];
};

}  // namespace

constinit const std::array<Cell, 69> SurfaceMap::kSteps = steps_in_reach();

inline SurfaceMap::Tile& SurfaceMap::unshared(std::shared_ptr<Tile>& tile) {
  if (tile.use_count() > 1) tile = std::make_shared<Tile>(*tile);
    // Another thread may just have copied the tile and let go of it.
#ifdef __SANITIZE_THREAD__
  std::shared_ptr<Tile>(tile).reset();  // Orders as the fence does, which the sanitizer does not model.
#else
  std::atomic_thread_fence(std::memory_order_acquire);
#endif
  return *tile;
}

[[gnu::always_inline]] inline void SurfaceMap::take(Cell cell, const Spot& hit) {
  const std::uint8_t rank = rank_at(cell);
  if (rank == kNoRank) return plant(cell, hit);
  const Cell home = cell + kSteps[rank];
  const Spot& known = spot_in(home);
  const float x = hit.x - length_of(kSteps[rank].x) - known.x;
  const float y = hit.y - length_of(kSteps[rank].y) - known.y;
  const bool same_side = known.normal_x * hit.normal_x + known.normal_y * hit.normal_y >= 0;
  if (!is_same_spot(known, x, y, same_side, rank == 0)) {
    if (rank != 0) plant(cell, hit);
    return;
  }
  // A settled point is left alone, which also keeps its tile shared.
  if (known.hits >= kMostHits) return;
  Tile& tile = unshared(tiles_[place_of(home)]);
  Spot& mean = tile.spots[tile.own[index_in_tile(home)]];
  const float share = 1 / static_cast<float>(++mean.hits);
  mean.x += share * x;
  mean.y += share * y;
  mean.normal_x += share * (hit.normal_x - mean.normal_x);
  mean.normal_y += share * (hit.normal_y - mean.normal_y);
  mean.scans += static_cast<std::uint8_t>(std::exchange(mean.last_scan, hit.last_scan) != hit.last_scan);
}

void SurfaceMap::add(const SurfacePoints& points, const Pose2& map_from_points) {
  ++scan_;
  const Cell robot = cell_of(map_from_points.position);
  const Vec2 in_cell = map_from_points.position - kCellSize * corner_of(robot);
  const Vec2 turn = direction(map_from_points.heading);
  std::size_t left = points.size();
  for (const SurfacePoints::Block& block : points.blocks()) {
    const Filed x(block, {turn.x, -turn.y}, in_cell.x);
    const Filed y(block, {turn.y, turn.x}, in_cell.y);
    for (std::size_t i = 0; i < SurfacePoints::kBlock && left > 0; ++i, --left) {
      take(robot + Cell{x.cell[i], y.cell[i]},
           {x.in_cell[i], y.in_cell[i], x.normal[i], y.normal[i], 1, 1, scan_});
    }
  }
}

void SurfaceMap::add(const SurfacePoint& point, int scans) {
  const Cell cell = cell_of(point.position + kStandOff * point.normal);
  const Vec2 in_cell = point.position - kCellSize * corner_of(cell);
  take(cell,
       {static_cast<float>(in_cell.x), static_cast<float>(in_cell.y), static_cast<float>(point.normal.x),
        static_cast<float>(point.normal.y), 1, static_cast<std::uint8_t>(scans), scan_});
}

void SurfaceMap::plant(Cell home, const Spot& spot) {
  Tile& tile = own_tile_at(home);
  tile.own[index_in_tile(home)] = static_cast<std::uint8_t>(tile.spots.size());
  if (tile.spots.empty()) tile.spots.reserve(8);
  tile.spots.push_back(spot);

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
  if (tile_at(cell) == nullptr) {
    grow_to_hold(tile_of(cell));
    (tiles_[place_of(cell)] = std::make_shared<Tile>())->nearest.fill(kNoRank);
  }
  return unshared(tiles_[place_of(cell)]);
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
  const Spot spot = nearest(cell);
  return distance(position, kCellSize * corner_of(cell) + Vec2{spot.x, spot.y});
}

std::vector<SurfacePoint> SurfaceMap::points(int least_hits) const {
  std::vector<SurfacePoint> found;
  for (std::size_t place = 0; place < tiles_.size(); ++place) {
    const Tile* tile = tiles_[place].get();
    if (tile == nullptr) continue;
    const Cell at =
        first_tile_ + Cell{static_cast<int>(place % columns_), static_cast<int>(place / columns_)};
    const std::uint8_t* first = tile->nearest.data();
    int index = -1;
    for (std::size_t count = 0; count < tile->spots.size(); ++count) {
      index = static_cast<int>(
          static_cast<const std::uint8_t*>(std::memchr(first + index + 1, 0, kTileCells - 1 - index)) -
          first);
      const Spot& spot = tile->spots[tile->own[index]];
      const Cell home{at.x * kTileSide + index % kTileSide, at.y * kTileSide + index / kTileSide};
      if (spot.hits >= least_hits)
        found.push_back({kCellSize * corner_of(home) + Vec2{spot.x, spot.y}, {spot.normal_x, spot.normal_y}});
    }
  }
  return found;
}

}  // namespace wayfield

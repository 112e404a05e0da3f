#include "wayfield/estimation/obstacle_memory.hpp"

#include <utility>

namespace wayfield {
namespace {

constexpr int kTileShift = 4;
constexpr int kMostEvidence = 12;
constexpr int kEvidenceLostPerMiss = 3;
constexpr int kMostHitsAveraged = 30;

}  // namespace

template <typename Self, typename Visit>
void ObstacleMemory::for_each_tile_near(Self& self, Vec2 centre, double radius, Visit visit) {
  const Vec2 middle = self.frame_.grid_from_map(centre);
  const Vec2 reach = Vec2{radius, radius} / self.frame_.resolution();
  const Box map{{}, corner_of(self.cells_.high)};
  const Cell low = cell_at(map.closest_to(middle - reach));
  const Cell high = cell_at(map.closest_to(middle + reach));
  for (int row = low.y >> kTileShift; row <= high.y >> kTileShift; ++row) {
    const auto end = self.tiles_.upper_bound({row, high.x >> kTileShift});
    for (auto tile = self.tiles_.lower_bound({row, low.x >> kTileShift}); tile != end; ++tile)
      visit(tile->second);
  }
}

template <typename Predicate>
void ObstacleMemory::erase_near(Vec2 centre, double radius, Predicate goes) {
  for_each_tile_near(*this, centre, radius, [&](Tile& tile) {
    for (std::size_t i = tile.size(); i-- > 0;) {
      if (distance(tile[i].point, centre) > radius || !goes(tile[i])) continue;
      if (tile[i].reported) changes_.push_back({tile[i].cell, false});
      tile[i] = tile.back();
      tile.pop_back();
    }
  });
}

void ObstacleMemory::update(const PlacedScan& scan, std::span<const Vec2> hits) {
  for (const Vec2 hit : hits) mark(hit, scan.time());
  const double cell = frame_.resolution();
  erase_near(scan.origin(), scan.max_range(), [&](Mark& mark) {
    const double range = distance(mark.point, scan.origin());
    const bool certain = mark.evidence == kMostEvidence;
    if (!mark.reported && (certain || range < urgent_range_)) {
      mark.reported = true;
      changes_.push_back({mark.cell, true});
    }
    // From far off, a thin thing can slip between two beams.
    if (mark.last_hit == scan.time() || (certain && scan.beam_gap(range) > cell)) return false;
    if (scan.depth_beyond(mark.point, cell / 2).value_or(0) > cell / 2) mark.evidence -= kEvidenceLostPerMiss;
    return mark.evidence < 0;
  });
}

void ObstacleMemory::mark(Vec2 hit, double time) {
  const Vec2 place = frame_.grid_from_map(hit);
  if (Box{{}, corner_of(cells_.high) - Vec2{1e-6, 1e-6}}.closest_to(place) != place) return;
  const Cell cell = cell_at(place);
  Tile& tile = tiles_[{cell.y >> kTileShift, cell.x >> kTileShift}];
  const auto known = std::ranges::find(tile, cell, &Mark::cell);
  if (known == tile.end()) {
    tile.push_back({cell, hit, 1, kEvidenceLostPerMiss, time});
    return;
  }
  known->hits = std::min(known->hits + 1, kMostHitsAveraged);
  known->point = between(known->point, hit, 1.0 / known->hits);
  if (std::exchange(known->last_hit, time) != time)
    known->evidence = std::min(known->evidence + 1, kMostEvidence);
}

void ObstacleMemory::forget_glimpses(Vec2 centre, double radius, double spared) {
  erase_near(centre, radius, [&](const Mark& mark) {
    return mark.evidence < kMostEvidence && distance(mark.point, centre) >= spared;
  });
}

void ObstacleMemory::move_to(const GridFrame& frame, const CellRange& cells) {
  frame_ = frame;
  cells_ = cells;
  changes_.clear();
  for (const auto& [key, tile] : std::exchange(tiles_, {})) {
    for (const Mark& old : tile) mark(old.point, old.last_hit);
  }
  for (auto& [key, tile] : tiles_) {
    for (Mark& moved : tile) {
      moved.evidence = kMostEvidence;
      moved.reported = true;
      changes_.push_back({moved.cell, true});
    }
  }
}

std::vector<Vec2> ObstacleMemory::points_near(Vec2 centre, double radius) const {
  std::vector<Vec2> points;
  for_each_tile_near(*this, centre, radius, [&](const Tile& tile) {
    for (const Mark& mark : tile) {
      if (squared_norm(mark.point - centre) <= squared(radius)) points.push_back(mark.point);
    }
  });
  return points;
}

bool ObstacleMemory::is_sure_near(Vec2 centre, double radius) const {
  bool found = false;
  for_each_tile_near(*this, centre, radius, [&](const Tile& tile) {
    found = found || std::ranges::any_of(tile, [&](const Mark& mark) {
              return mark.evidence == kMostEvidence && distance(mark.point, centre) <= radius;
            });
  });
  return found;
}

std::vector<CellChange> ObstacleMemory::take_changes() { return std::exchange(changes_, {}); }

}  // namespace wayfield

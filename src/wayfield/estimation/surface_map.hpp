#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "wayfield/estimation/surface_points.hpp"
#include "wayfield/maps/cell.hpp"

namespace wayfield {

/// What scans are matched to: surface points about a cell apart, each the mean of the hits near it. Every
/// cell within reach of one knows the nearest. Copies share their tiles until they write to them.
class SurfaceMap {
 public:
  static constexpr double kCellSize = 0.1;  ///< m
  static constexpr double kReach = 0.45;    ///< m
  /// A point is filed this far in front of itself, so that the two faces of a thin wall keep apart.
  static constexpr double kStandOff = 0.04;   ///< m
  static constexpr double kMaxExtent = 6000;  ///< m

  /// A surface point, from the corner of some cell.
  struct Spot {
    float x, y, normal_x, normal_y;
    std::uint8_t hits;
    std::uint8_t scans;  ///< That hit it.
    std::uint8_t last_scan;
  };
  /// Too far away to count.
  static constexpr Spot kNothing{1000, 1000, 0, 0, 0, 0, 0};

  /// Both throw InputError if the map would span more than kMaxExtent.
  void add(const SurfacePoints& points, const Pose2& map_from_points);
  /// A new point counts as seen in this many scans.
  void add(const SurfacePoint& point, int scans = 1);

  [[nodiscard]] bool empty() const { return tiles_.empty(); }
  /// The point nearest to a cell, from that cell's corner.
  [[nodiscard]] Spot nearest(Cell cell) const {
    const std::uint8_t rank = rank_at(cell);
    if (rank == kNoRank) return kNothing;
    Spot spot = spot_in(cell + kSteps[rank]);
    spot.x += length_of(kSteps[rank].x);
    spot.y += length_of(kSteps[rank].y);
    return spot;
  }
  /// To the nearest point, or at least kReach.
  [[nodiscard]] double distance_to(Vec2 position) const;
  /// Those that at least `least_hits` went into.
  [[nodiscard]] std::vector<SurfacePoint> points(int least_hits = 1) const;

  static Cell cell_of(Vec2 position) { return cell_at((1 / kCellSize) * position); }
  static float length_of(int cells) { return static_cast<float>(cells) * static_cast<float>(kCellSize); }

 private:
  static constexpr int kTileBits = 4;
  static constexpr int kTileSide = 1 << kTileBits;
  static constexpr int kTileCells = kTileSide * kTileSide;
  static constexpr std::uint8_t kNoRank = 255;
  /// From a cell to those within reach, nearest first.
  static const std::array<Cell, 69> kSteps;

  /// Few of its cells hold a point, so the points are kept apart.
  struct Tile {
    std::vector<Spot> spots;
    std::array<std::uint8_t, kTileCells>
        nearest;                               ///< An index into kSteps, which is 0 for a cell's own point.
    std::array<std::uint8_t, kTileCells> own;  ///< An index into the spots.
  };

  static int index_in_tile(Cell cell) {
    return (cell.y & (kTileSide - 1)) * kTileSide + (cell.x & (kTileSide - 1));
  }
  static Cell tile_of(Cell cell) { return {cell.x >> kTileBits, cell.y >> kTileBits}; }

  /// For a cell that the table covers.
  [[nodiscard]] std::size_t place_of(Cell cell) const {
    const Cell place = tile_of(cell) - first_tile_;
    return place.y * columns_ + place.x;
  }
  [[nodiscard]] const Tile* tile_at(Cell cell) const {
    const auto x = static_cast<unsigned>(tile_of(cell).x - first_tile_.x);
    const auto y = static_cast<unsigned>(tile_of(cell).y - first_tile_.y);
    return x < columns_ && y < rows_ ? tiles_[y * columns_ + x].get() : nullptr;
  }
  [[nodiscard]] std::uint8_t rank_at(Cell cell) const {
    const Tile* tile = tile_at(cell);
    return tile != nullptr ? tile->nearest[index_in_tile(cell)] : kNoRank;
  }
  /// For a cell that holds one.
  [[nodiscard]] const Spot& spot_in(Cell home) const {
    const Tile& tile = *tiles_[place_of(home)];
    return tile.spots[tile.own[index_in_tile(home)]];
  }
  static Tile& unshared(std::shared_ptr<Tile>& tile);
  Tile& own_tile_at(Cell cell);
  void grow_to_hold(Cell tile);
  /// `hit` is from the corner of the cell that it is filed in.
  void take(Cell cell, const Spot& hit);
  void plant(Cell home, const Spot& spot);

  std::uint8_t scan_ = 0;  ///< Counts round.
  Cell first_tile_;
  unsigned columns_ = 0;
  unsigned rows_ = 0;
  std::vector<std::shared_ptr<Tile>> tiles_;
};

}  // namespace wayfield

#pragma once

#include <array>
#include <cstdint>
#include <functional>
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
  struct Packed {
    static constexpr double kPerCell = 2048;
    static constexpr double kPerNormal = 32000;

    std::int16_t x, y, normal_x, normal_y;
    std::uint8_t hits;
    std::uint8_t scans;  ///< That hit it.
  };
  /// Too far away to count.
  static constexpr Packed kNothing{30000, 30000, 0, 0, 0, 0};

  /// Both throw InputError if the map would span more than kMaxExtent.
  void add(const SurfacePoints& points, const Pose2& map_from_points);
  /// A new point counts as seen in this many scans.
  void add(const SurfacePoint& point, int scans = 1);

  [[nodiscard]] bool empty() const { return tiles_.empty(); }
  /// The point nearest to a cell, from that cell's corner.
  [[nodiscard]] Packed nearest(Cell cell) const {
    const Tile* tile = tile_at(cell);
    if (tile == nullptr) return kNothing;
    const std::uint8_t rank = tile->nearest[index_in_tile(cell)];
    if (rank == kNoRank) return kNothing;
    const Cell step = kSteps[rank];
    Packed point = tile_at(cell + step)->points[index_in_tile(cell + step)];
    point.x = static_cast<std::int16_t>(point.x + step.x * static_cast<int>(Packed::kPerCell));
    point.y = static_cast<std::int16_t>(point.y + step.y * static_cast<int>(Packed::kPerCell));
    return point;
  }
  /// To the nearest point, or at least kReach.
  [[nodiscard]] double distance_to(Vec2 position) const;
  /// Those that at least `least_hits` went into.
  [[nodiscard]] std::vector<SurfacePoint> points(int least_hits = 1) const;

  static Cell cell_of(Vec2 position) { return cell_at((1 / kCellSize) * position); }

 private:
  static constexpr int kTileBits = 4;
  static constexpr int kTileSide = 1 << kTileBits;
  static constexpr int kTileCells = kTileSide * kTileSide;
  static constexpr std::uint8_t kNoRank = 255;
  /// From a cell to those within reach, nearest first.
  static const std::array<Cell, 69> kSteps;

  struct Tile {
    std::array<std::uint8_t, kTileCells> nearest;  ///< An index into kSteps.
    std::array<std::uint8_t, kTileCells> last_scan;
    std::array<Packed, kTileCells> points;
  };

  static int index_in_tile(Cell cell) {
    return (cell.y & (kTileSide - 1)) * kTileSide + (cell.x & (kTileSide - 1));
  }
  static Cell tile_of(Cell cell) { return {cell.x >> kTileBits, cell.y >> kTileBits}; }
  static SurfacePoint unpacked(Packed point, Cell cell);

  [[nodiscard]] const Tile* tile_at(Cell cell) const {
    const auto x = static_cast<unsigned>(tile_of(cell).x - first_tile_.x);
    const auto y = static_cast<unsigned>(tile_of(cell).y - first_tile_.y);
    return x < columns_ && y < rows_ ? tiles_[y * columns_ + x].get() : nullptr;
  }
  Tile& own_tile_at(Cell cell);
  void grow_to_hold(Cell tile);
  void average_into(Cell home, const SurfacePoint& point);
  void announce(Cell home);

  std::uint8_t scan_ = 0;  ///< Counts round.
  Cell first_tile_;
  unsigned columns_ = 0;
  unsigned rows_ = 0;
  std::vector<std::shared_ptr<Tile>> tiles_;
};

}  // namespace wayfield

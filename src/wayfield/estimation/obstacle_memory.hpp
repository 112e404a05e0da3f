#pragma once

#include <map>
#include <vector>

#include "wayfield/estimation/placed_scan.hpp"
#include "wayfield/maps/distance_field.hpp"

namespace wayfield {

/// The fixed things that the lidar has found and the map does not show. Each stays until the lidar sees
/// through it, so nothing is lost by leaving the view. There is at most one mark a cell.
class ObstacleMemory {
 public:
  /// A mark beyond `urgent_range` becomes a change only once many scans have hit it.
  ObstacleMemory(const GridFrame& frame, const CellRange& cells, double urgent_range)
      : frame_(frame), cells_(cells), urgent_range_(urgent_range) {}

  /// Weakens the marks that the scan sees through, and then marks `hits`.
  void update(const PlacedScan& scan, std::span<const Vec2> hits);
  /// Drops the marks within `radius` that only a few scans have shown, as a passer-by leaves such marks.
  /// Those within `spared` stay.
  void forget_glimpses(Vec2 centre, double radius, double spared = 0);

  /// Puts the marks on another grid. Each is a change again.
  void move_to(const GridFrame& frame, const CellRange& cells);

  /// Where in their cells the marks within `radius` are.
  [[nodiscard]] std::vector<Vec2> points_near(Vec2 centre, double radius) const;
  /// Whether a mark within `radius` is more than a glimpse.
  [[nodiscard]] bool is_sure_near(Vec2 centre, double radius) const;
  /// The cells that have been marked or cleared since the last call, in order.
  std::vector<CellChange> take_changes();

 private:
  struct Mark {
    Cell cell;
    Vec2 point;
    int hits;      ///< In the mean that `point` is.
    int evidence;  ///< Up for each scan that hits it, down for each that sees through it.
    double last_hit;
    bool reported = false;
  };
  using Tile = std::vector<Mark>;
  using TileKey = std::pair<int, int>;

  void mark(Vec2 hit, double time);
  template <typename Self, typename Visit>
  static void for_each_tile_near(Self& self, Vec2 centre, double radius, Visit visit);
  template <typename Predicate>
  void erase_near(Vec2 centre, double radius, Predicate goes);

  GridFrame frame_;
  CellRange cells_;
  double urgent_range_;
  std::map<TileKey, Tile> tiles_;
  std::vector<CellChange> changes_;
};

}  // namespace wayfield

#pragma once

#include <optional>
#include <vector>

#include "wayfield/maps/distance_field.hpp"

namespace wayfield {

/// The cells that a disc may stand on, for a few radii: the least that is safe, and some roomier ones.
///
/// A step between open centres is exactly as safe as the centres are. But a gap can be wide enough with no
/// centre in the middle of it, so the first level also opens the cells astride such a gap. A route through
/// those needs checking.
class OpenCells {
 public:
  static constexpr int kBlockSide = 4;

  struct Level {
    Level(double disc_radius, Cell size);

    double radius;
    CellSet cells;
    CellSet blocks;  ///< Squares of kBlockSide cells, open if any of their cells is.

    /// Round a smaller disc, a wall is too thin to close any block.
    [[nodiscard]] bool has_blocks() const { return radius >= kBlockSide - 1; }
    /// The open cell nearest to `point`, within two cells of it.
    [[nodiscard]] std::optional<Cell> nearest(Vec2 point) const;
    [[nodiscard]] std::optional<Cell> nearest_in(const CellRange& range, Vec2 point) const;
  };

  OpenCells(const DistanceField& field, double safe_radius, double preferred_radius);

  void update(const DistanceField& field, const CellRange& changed);

  [[nodiscard]] const Level& safe() const { return levels_.front(); }
  /// Roomiest first.
  [[nodiscard]] std::span<const Level> roomy() const { return std::span(levels_).subspan(1); }

 private:
  std::vector<Level> levels_;
};

}  // namespace wayfield

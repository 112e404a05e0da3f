#pragma once

#include <array>
#include <optional>
#include <vector>

#include "wayfield/core/geometry.hpp"
#include "wayfield/io/gis/gdal.hpp"
#include "wayfield/io/gis/square_cache.hpp"

namespace wayfield {

/// The heights in a raster's first band. It reads tiles as they are needed, and keeps a bounded number.
class HeightRaster {
 public:
  /// It is made within a GdalScope. `mask`, which may be empty, is 0 at voids. `unit` is the metres in one of
  /// the file's units of height. Throws InputError if the raster passes a limit.
  HeightRaster(GdalHandle dataset, GdalHandle mask, double unit);

  /// In metres, between the four nearest cells; nothing if one of those has no height, or off the raster.
  /// `pixel` counts columns and rows from the raster's first corner. Throws InputError if the file is
  /// damaged.
  [[nodiscard]] std::optional<double> at(Vec2 pixel);

 private:
  /// Small, as a route crosses a fine raster with many cells between one sample and the next.
  static constexpr int kTileSide = 8;
  using Tile = std::array<float, std::size_t{kTileSide} * kTileSide>;

  /// NaN where there is none.
  float cell(int column, int row);
  [[nodiscard]] Tile read_tile(int first_column, int first_row) const;

  GdalHandle dataset_;
  GdalHandle mask_;
  GDALRasterBandH band_;
  std::vector<GDALRasterBandH> masks_;
  GIntBig most_cached_ = 0;  ///< bytes
  int columns_;
  int rows_;
  double scale_;
  double offset_;
  SquareCache<Tile> tiles_;
  std::array<int, 4> last_place_{-1};
  std::array<double, 4> last_cells_{};
};

}  // namespace wayfield

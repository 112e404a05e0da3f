#pragma once

#include <optional>
#include <unordered_map>

#include "wayfield/core/geometry.hpp"
#include "wayfield/io/gis/gdal.hpp"

namespace wayfield {

/// The heights in a raster's first band. It reads tiles as they are needed, and keeps a bounded number.
class HeightRaster {
 public:
  /// It is made within a GdalScope. `unit` is the metres in one of the file's units of height.
  HeightRaster(GdalHandle dataset, double unit);

  /// In metres, between the four nearest cells; nothing if one of those has no height, or off the raster.
  /// `pixel` counts columns and rows from the raster's first corner. Throws InputError if the file is
  /// damaged.
  [[nodiscard]] std::optional<double> at(Vec2 pixel);

 private:
  /// NaN where there is none.
  float cell(int column, int row);
  [[nodiscard]] std::vector<float> read_tile(int first_column, int first_row) const;

  GdalHandle dataset_;
  GDALRasterBandH band_;
  int columns_;
  int rows_;
  double scale_;
  double offset_;
  std::unordered_map<std::int64_t, std::vector<float>> tiles_;
};

}  // namespace wayfield

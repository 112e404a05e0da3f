#include "wayfield/io/gis/height_raster.hpp"

namespace wayfield {
namespace {

constexpr GIntBig kMostCachedByGdal = 32'000'000;  // bytes
// m. Beyond these lie the sea bed, and voids that a file does not declare.
constexpr double kLowestLand = -450;
constexpr double kHighestLand = 8900;

}  // namespace

HeightRaster::HeightRaster(GdalHandle dataset, double unit)
    : dataset_(std::move(dataset)),
      band_(GDAL_CALL(GDALGetRasterBand, dataset_.get(), 1)),
      columns_(GDAL_CALL(GDALGetRasterXSize, dataset_.get())),
      rows_(GDAL_CALL(GDALGetRasterYSize, dataset_.get())),
      scale_(unit * GDAL_CALL(GDALGetRasterScale, band_, nullptr)),
      offset_(unit * GDAL_CALL(GDALGetRasterOffset, band_, nullptr)) {}

std::optional<double> HeightRaster::at(Vec2 pixel) {
  if (!(pixel.x >= 0 && pixel.x <= columns_ && pixel.y >= 0 && pixel.y <= rows_)) return std::nullopt;
  // A cell's height is that at its centre, and holds from there to the raster's edge.
  const double x = std::clamp(pixel.x - 0.5, 0.0, columns_ - 1.0);
  const double y = std::clamp(pixel.y - 0.5, 0.0, rows_ - 1.0);
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const int right = x > left ? left + 1 : left;
  const int bottom = y > top ? top + 1 : top;
  // A route asks for many heights between the same four cells.
  if (const std::array place{left, top, right, bottom}; place != last_place_) {
    last_cells_ = {cell(left, top), cell(right, top), cell(left, bottom), cell(right, bottom)};
    last_place_ = place;
  }
  const auto& [top_left, top_right, bottom_left, bottom_right] = last_cells_;
  const double upper = top_left + (x - left) * (top_right - top_left);
  const double height = upper + (y - top) * (bottom_left + (x - left) * (bottom_right - bottom_left) - upper);
  return std::isnan(height) ? std::nullopt : std::optional(height);
}

float HeightRaster::cell(int column, int row) {
  const Tile& tile = tiles_.at(column / kTileSide, row / kTileSide,
                               [&] { return read_tile(column - column % kTileSide, row - row % kTileSide); });
  return tile[row % kTileSide * kTileSide + column % kTileSide];
}

HeightRaster::Tile HeightRaster::read_tile(int first_column, int first_row) const {
  const GdalScope scope;
  const int width = std::min(kTileSide, columns_ - first_column);
  const int height = std::min(kTileSide, rows_ - first_row);
  const auto read = [&](GDALRasterBandH band) {
    Tile values{};
    if (GDAL_CALL(GDALRasterIO, band, GF_Read, first_column, first_row, width, height, values.data(), width,
                  height, GDT_Float32, 0, kTileSide * sizeof(float)) != CE_None) {
      refuse_with_gdal_reason("the raster is damaged or cut short");
    }
    return values;
  };
  Tile heights = read(band_);
  GDALRasterBandH mask = GDAL_CALL(GDALGetMaskBand, band_);
  const bool has_voids = GDAL_CALL(GDALGetMaskFlags, band_) != GMF_ALL_VALID;
  const Tile mask_values = has_voids ? read(mask) : Tile{};
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const double metres = heights[i] * scale_ + offset_;
    const bool is_void = has_voids && mask_values[i] == 0;
    heights[i] = !is_void && metres > kLowestLand && metres < kHighestLand ? static_cast<float>(metres) : NAN;
  }
  if (GDAL_CALL(GDALGetCacheUsed64) > kMostCachedByGdal) {
    // Flushing the dataset would leave the mask.
    for (GDALRasterBandH band : {band_, mask}) GDAL_CALL(GDALFlushRasterCache, band);
  }
  return heights;
}

}  // namespace wayfield

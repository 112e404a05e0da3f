#include "wayfield/io/gis/height_raster.hpp"

#include <fmt/core.h>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr GIntBig kLeastCached = 32'000'000;  // bytes
constexpr double kLargestBlock = 250e6;       // bytes
constexpr int kLongestSide = 2'000'000;
// m. Beyond these lie the sea bed, and voids that a file does not declare.
constexpr double kLowestLand = -450;
constexpr double kHighestLand = 8900;

/// GDAL unpacks a whole strip or tile to read one cell.
GIntBig block_size_of(GDALRasterBandH band) {
  int width = 0;
  int height = 0;
  GDAL_CALL(GDALGetBlockSize, band, &width, &height);
  const double bytes =
      1.0 * width * height * GDAL_CALL(GDALGetDataTypeSizeBytes, GDAL_CALL(GDALGetRasterDataType, band));
  if (bytes > kLargestBlock) {
    throw InputError(
        fmt::format("the raster is stored in blocks of {:.0f} MB, but they may have at most {} MB: "
                    "save it in tiles, as with gdal_translate -co TILED=YES",
                    std::ceil(bytes / 1e6), kLargestBlock / 1e6));
  }
  return static_cast<GIntBig>(bytes);
}

}  // namespace

HeightRaster::HeightRaster(GdalHandle dataset, GdalHandle mask, double unit)
    : dataset_(std::move(dataset)),
      mask_(std::move(mask)),
      band_(GDAL_CALL(GDALGetRasterBand, dataset_.get(), 1)),
      columns_(GDAL_CALL(GDALGetRasterXSize, dataset_.get())),
      rows_(GDAL_CALL(GDALGetRasterYSize, dataset_.get())),
      scale_(unit * GDAL_CALL(GDALGetRasterScale, band_, nullptr)),
      offset_(unit * GDAL_CALL(GDALGetRasterOffset, band_, nullptr)) {
  if (std::max(columns_, rows_) > kLongestSide) {
    throw InputError(fmt::format("the raster has {} by {} cells, but may have at most {} a side", columns_,
                                 rows_, kLongestSide));
  }
  if (GDAL_CALL(GDALGetMaskFlags, band_) != GMF_ALL_VALID)
    masks_.push_back(GDAL_CALL(GDALGetMaskBand, band_));
  if (mask_) {
    if (GDAL_CALL(GDALGetRasterXSize, mask_.get()) != columns_ ||
        GDAL_CALL(GDALGetRasterYSize, mask_.get()) != rows_)
      throw InputError("the .msk file beside it has another size");
    masks_.push_back(GDAL_CALL(GDALGetRasterBand, mask_.get(), 1));
  }
  // With less, a large block would be unpacked again for each tile.
  most_cached_ = kLeastCached + 2 * block_size_of(band_);
  for (GDALRasterBandH band : masks_) most_cached_ += 2 * block_size_of(band);
}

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
  for (float& value : heights) {
    const double metres = value * scale_ + offset_;
    value = metres > kLowestLand && metres < kHighestLand ? static_cast<float>(metres) : NAN;
  }
  for (GDALRasterBandH mask : masks_) {
    std::ranges::transform(heights, read(mask), heights.begin(),
                           [](float metres, float valid) { return valid == 0 ? NAN : metres; });
  }
  if (GDAL_CALL(GDALGetCacheUsed64) > most_cached_) {
    // Flushing the dataset would leave the masks.
    GDAL_CALL(GDALFlushRasterCache, band_);
    for (GDALRasterBandH mask : masks_) GDAL_CALL(GDALFlushRasterCache, mask);
  }
  return heights;
}

}  // namespace wayfield

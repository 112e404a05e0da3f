#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>

#include "wayfield/io/input_file.hpp"
#include "wayfield/maps/occupancy_grid.hpp"

namespace wayfield {

/// What each value of a byte stands for: a grey level, or a palette's index.
using Legend = std::array<Occupancy, 256>;

/// Decodes a PNG, PBM, PGM, PPM, BMP or JPEG file, whatever its name, row by row into a grid. Colours count
/// by their luma, and a pixel with any transparency is unknown. Throws FileError.
OccupancyGrid load_map_image(const std::filesystem::path& path, const GridFrame& frame, const Legend& greys);

// The rest is for the decoders.

OccupancyGrid decode_bmp(InputFile& file, const GridFrame& frame, const Legend& greys);
OccupancyGrid decode_jpeg(InputFile& file, const GridFrame& frame, const Legend& greys);
OccupancyGrid decode_netpbm(InputFile& file, const GridFrame& frame, const Legend& greys);
OccupancyGrid decode_png(InputFile& file, const GridFrame& frame, const Legend& greys);

/// With the weights of ITU-R BT.601.
constexpr std::uint8_t luma(unsigned red, unsigned green, unsigned blue) {
  return static_cast<std::uint8_t>((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16U);
}

/// A sample from 0 to `max`, as one from 0 to 255.
constexpr std::uint8_t to_byte(std::uint64_t sample, std::uint64_t max) {
  return static_cast<std::uint8_t>((255 * sample + max / 2) / max);
}

/// Sample `index` of a row that packs them from each byte's high end, at 1, 2, 4 or 8 `bits`.
constexpr unsigned packed_sample(std::span<const std::uint8_t> row, unsigned bits, unsigned index) {
  const unsigned byte = row[index * bits / 8];
  return (byte >> (8 - bits - index * bits % 8)) & ((1U << bits) - 1);
}

/// Fills `cells` from as many pixels. Their 1 to 4 `channels` are grey, grey and alpha, RGB, or RGBA.
void classify_pixels(const std::uint8_t* pixels, int channels, const Legend& legend,
                     std::span<Occupancy> cells);

/// Before it allocates, it checks the size, and that the file has the `least_bytes` that so many pixels need.
/// Every cell starts as unknown.
OccupancyGrid grid_for_image(std::int64_t width, std::int64_t height, const GridFrame& frame,
                             const InputFile& file, std::int64_t least_bytes);

/// Images count rows from the top, and grids from the bottom.
inline std::span<Occupancy> image_row(OccupancyGrid& grid, int row) {
  return grid.row(grid.height() - 1 - row);
}

}  // namespace wayfield

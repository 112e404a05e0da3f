#include "wayfield/io/map_image.hpp"

#include "wayfield/io/file_error.hpp"

namespace wayfield {
namespace {

template <std::size_t kChannels>
Occupancy classify(const std::uint8_t* pixel, const Legend& legend) {
  if (kChannels % 2 == 0 && pixel[kChannels - 1] != 255) return Occupancy::kUnknown;
  return legend[kChannels < 3 ? pixel[0] : luma(pixel[0], pixel[1], pixel[2])];
}

template <std::size_t kChannels>
void classify_row(const std::uint8_t* pixels, const Legend& legend, std::span<Occupancy> cells) {
  // Maps are mostly flat colour, where a few wide comparisons replace a block's look-ups.
  constexpr std::size_t kBlock = 32;
  const auto all_alike = [](const std::uint8_t* block) {
    std::uint8_t difference = 0;
    for (std::size_t i = 0; i < kBlock * kChannels; ++i) difference |= block[i] ^ block[i + kChannels];
    return difference == 0;
  };
  for (std::size_t x = 0; x < cells.size();) {
    if (x + kBlock < cells.size() && all_alike(pixels + x * kChannels)) {
      std::fill_n(&cells[x], kBlock, classify<kChannels>(pixels + x * kChannels, legend));
      x += kBlock;
      continue;
    }
    for (const std::size_t end = std::min(x + kBlock, cells.size()); x < end; ++x) {
      cells[x] = classify<kChannels>(pixels + x * kChannels, legend);
    }
  }
}

}  // namespace

void classify_pixels(const std::uint8_t* pixels, int channels, const Legend& legend,
                     std::span<Occupancy> cells) {
  constexpr std::array kByChannels{classify_row<1>, classify_row<2>, classify_row<3>, classify_row<4>};
  kByChannels.at(channels - 1)(pixels, legend, cells);
}

OccupancyGrid grid_for_image(std::int64_t width, std::int64_t height, const GridFrame& frame,
                             const InputFile& file, std::int64_t least_bytes) {
  OccupancyGrid::require_size(width, height);
  if (file.size() < least_bytes) file.refuse_as_cut();
  return {static_cast<int>(width), static_cast<int>(height), frame, Occupancy::kUnknown};
}

OccupancyGrid load_map_image(const std::filesystem::path& path, const GridFrame& frame, const Legend& greys) {
  InputFile file(path);
  const int first = file.next_byte();
  const int second = file.next_byte();
  file.seek(0);
  return at_place({path}, [&] {
    if (first == 0x89 && second == 'P') return decode_png(file, frame, greys);
    if (first == 'P' && second >= '1' && second <= '6') return decode_netpbm(file, frame, greys);
    if (first == 'B' && second == 'M') return decode_bmp(file, frame, greys);
    if (first == 0xFF && second == 0xD8) return decode_jpeg(file, frame, greys);
    throw InputError("a map's image must be PNG, PGM, PPM, PBM, BMP or JPEG, and this is none of them");
  });
}

}  // namespace wayfield

#include <fmt/core.h>

#include <bit>
#include <vector>

#include "wayfield/core/error.hpp"
#include "wayfield/io/map_image.hpp"

namespace wayfield {
namespace {

constexpr std::uint32_t kFileHeaderSize = 14;
constexpr std::uint32_t kOs2HeaderSize = 12;
constexpr std::uint32_t kInfoHeaderSize = 40;
constexpr std::uint32_t kHeaderSizeWithAlpha = 56;

enum class Compression : std::uint32_t { kNone, kRunLength8, kRunLength4, kBitFields };

struct BmpHeader {
  std::uint32_t pixel_offset = 0;
  std::uint32_t size = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;  ///< Negative if the top row comes first.
  std::uint32_t bits = 0;
  Compression compression = Compression::kNone;
  std::uint32_t palette_size = 0;
  std::array<std::uint32_t, 4> masks{0xFF0000, 0xFF00, 0xFF, 0};  ///< Red, green, blue and alpha.

  [[nodiscard]] bool run_length_coded() const {
    return (compression == Compression::kRunLength8 && bits == 8) ||
           (compression == Compression::kRunLength4 && bits == 4);
  }
  [[nodiscard]] std::int64_t row_bytes() const { return (width * bits + 31) / 32 * 4; }
};

std::uint32_t little_endian(std::span<const std::uint8_t> bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint32_t{bytes[i]} << (8 * i);
  return value;
}

std::uint32_t read_field(InputFile& file, std::size_t size) {
  std::array<std::uint8_t, 4> bytes{};
  file.read(std::span(bytes).first(size));
  return little_endian(bytes);
}

void require_supported(const BmpHeader& header) {
  const bool masked = header.bits == 16 || header.bits == 32;
  const bool known_depth =
      masked || header.bits == 24 || (header.bits <= 8 && std::has_single_bit(header.bits));
  const bool known_coding = header.compression == Compression::kNone || header.run_length_coded() ||
                            (header.compression == Compression::kBitFields && masked);
  if (!known_depth || !known_coding || (header.size != kOs2HeaderSize && header.size < kInfoHeaderSize)) {
    throw InputError(
        fmt::format("a BMP image with a {}-byte header, {} bits a pixel and compression {} cannot be read; "
                    "save it as PNG",
                    header.size, header.bits, static_cast<std::uint32_t>(header.compression)));
  }
}

BmpHeader read_header(InputFile& file) {
  BmpHeader header;
  file.seek(10);
  header.pixel_offset = read_field(file, 4);
  header.size = read_field(file, 4);
  const std::size_t side_bytes = header.size == kOs2HeaderSize ? 2 : 4;
  header.width = static_cast<std::int32_t>(read_field(file, side_bytes));
  header.height = static_cast<std::int32_t>(read_field(file, side_bytes));
  read_field(file, 2);  // The number of planes, always 1.
  header.bits = read_field(file, 2);
  if (header.size >= kInfoHeaderSize) {
    header.compression = static_cast<Compression>(read_field(file, 4));
    file.seek(46);
    header.palette_size = read_field(file, 4);
  }
  require_supported(header);
  if (header.compression == Compression::kBitFields) {
    file.seek(kFileHeaderSize + kInfoHeaderSize);
    const int mask_count = header.size >= kHeaderSizeWithAlpha ? 4 : 3;
    for (int i = 0; i < mask_count; ++i) header.masks.at(i) = read_field(file, 4);
  } else if (header.bits == 16) {
    header.masks = {0x7C00, 0x3E0, 0x1F, 0};
  }
  return header;
}

Legend read_palette(InputFile& file, const BmpHeader& header, const Legend& greys) {
  const std::uint32_t most = 1U << header.bits;
  const std::uint32_t count = header.palette_size == 0 ? most : std::min(header.palette_size, most);
  Legend legend;
  legend.fill(Occupancy::kUnknown);
  file.seek(std::int64_t{kFileHeaderSize} + header.size);
  for (std::uint32_t i = 0; i < count; ++i) {
    std::array<std::uint8_t, 4> bgr{};
    file.read(std::span(bgr).first(header.size == kOs2HeaderSize ? 3 : 4));
    legend[i] = greys[luma(bgr[2], bgr[1], bgr[0])];
  }
  return legend;
}

Occupancy classify_colour(std::uint32_t pixel, const BmpHeader& header, const Legend& greys) {
  const auto [red, green, blue, alpha] = header.masks;
  const auto level = [&](std::uint32_t mask) { return mask == 0 ? 0 : to_byte(pixel & mask, mask); };
  return (pixel & alpha) == alpha ? greys[luma(level(red), level(green), level(blue))] : Occupancy::kUnknown;
}

void classify_row(std::span<const std::uint8_t> bytes, const BmpHeader& header, const Legend& legend,
                  std::span<Occupancy> cells) {
  if (header.bits <= 8) {
    for (unsigned x = 0; x < cells.size(); ++x) cells[x] = legend[packed_sample(bytes, header.bits, x)];
    return;
  }
  const std::size_t size = header.bits / 8;
  std::uint32_t previous = 0;
  for (std::size_t x = 0; x < cells.size(); ++x) {
    const std::uint32_t pixel = little_endian(bytes.subspan(x * size, size));
    cells[x] = x > 0 && pixel == previous ? cells[x - 1] : classify_colour(pixel, header, legend);
    previous = pixel;
  }
}

std::span<Occupancy> stored_row(OccupancyGrid& grid, const BmpHeader& header, int row) {
  return header.height < 0 ? image_row(grid, row) : grid.row(row);
}

/// Calls `set(x, row, index)` for each pixel that the runs do not skip.
template <typename Set>
void read_runs(InputFile& file, const BmpHeader& header, const Set& set) {
  enum Escape { kEndOfRow, kEndOfImage, kSkip };
  std::int64_t x = 0;
  std::int64_t row = 0;
  const auto put = [&](unsigned index) {
    // Some writers pad a row's last run.
    if (x < header.width) set(x++, static_cast<int>(row), index);
  };
  file.seek(header.pixel_offset);
  std::array<std::uint8_t, 256> bytes{};
  while (row < std::abs(header.height)) {
    file.read(std::span(bytes).first(2));
    const unsigned count = bytes[0];
    const unsigned code = bytes[1];
    if (count > 0) {
      const auto pattern = std::span(bytes).subspan(1, 1);
      for (unsigned i = 0; i < count; ++i) put(packed_sample(pattern, header.bits, i % (8 / header.bits)));
    } else if (code == kEndOfImage) {
      return;
    } else if (code == kEndOfRow) {
      x = 0;
      ++row;
    } else if (code == kSkip) {
      x += read_field(file, 1);
      row += read_field(file, 1);
    } else {
      file.read(std::span(bytes).first((std::size_t{code} * header.bits + 15) / 16 * 2));
      for (unsigned i = 0; i < code; ++i) put(packed_sample(bytes, header.bits, i));
    }
  }
}

}  // namespace

OccupancyGrid decode_bmp(InputFile& file, const GridFrame& frame, const Legend& greys) {
  const BmpHeader header = read_header(file);
  const Legend legend = header.bits <= 8 ? read_palette(file, header, greys) : greys;
  const std::int64_t height = std::abs(header.height);
  OccupancyGrid::require_size(header.width, height);
  if (header.run_length_coded()) {
    // No size tells whether the runs are all there, so a dry run does, before the grid is made.
    read_runs(file, header, [](std::int64_t /*x*/, int /*row*/, unsigned /*index*/) {});
    OccupancyGrid grid = grid_for_image(header.width, height, frame, file, 0);
    read_runs(file, header, [&](std::int64_t x, int row, unsigned index) {
      stored_row(grid, header, row)[x] = legend[index];
    });
    return grid;
  }
  OccupancyGrid grid = grid_for_image(header.width, height, frame, file, header.row_bytes() * height);
  file.seek(header.pixel_offset);
  std::vector<std::uint8_t> bytes(header.row_bytes());
  for (int row = 0; row < grid.height(); ++row) {
    file.read(bytes);
    classify_row(bytes, header, legend, stored_row(grid, header, row));
  }
  return grid;
}

}  // namespace wayfield

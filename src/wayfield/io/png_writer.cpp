#include "wayfield/io/png_writer.hpp"

#include <png.h>
#include <zlib.h>

#include <stdexcept>
#include <vector>

namespace wayfield {
namespace {

class PngWriter {
 public:
  PngWriter(int width, int height, int bit_depth, int colour_type) : height_(height) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_write_fn(png_, &bytes_, append, [](png_structp) {});
    png_set_IHDR(png_, info_, width, height, bit_depth, colour_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Most of a map's row repeats the one above, so the differences are long runs of zero.
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png_, Z_RLE);
  }
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

  void set_palette(std::span<const Colour> colours) {
    std::vector<png_color> entries;
    for (const Colour colour : colours) entries.push_back({colour.red, colour.green, colour.blue});
    png_set_PLTE(png_, info_, entries.data(), static_cast<int>(entries.size()));
  }

  std::string write(const RowSource& row_at) {
    png_write_info(png_, info_);
    for (int y = 0; y < height_; ++y) png_write_row(png_, row_at(y).data());
    png_write_end(png_, nullptr);
    return std::move(bytes_);
  }

 private:
  static void append(png_structp png, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
  }
  static void fail(png_structp, png_const_charp message) {
    if (std::string_view(message).find("emory") != std::string_view::npos) throw std::bad_alloc();
    throw std::runtime_error(std::string("cannot make a PNG image: ") + message);
  }

  png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
  png_infop info_ = png_create_info_struct(png_);
  int height_;
  std::string bytes_;
};

}  // namespace

std::string true_colour_png(int width, int height, const RowSource& row_at) {
  return PngWriter(width, height, 8, PNG_COLOR_TYPE_RGB).write(row_at);
}

std::string grey_png(int width, int height, const RowSource& row_at) {
  return PngWriter(width, height, 8, PNG_COLOR_TYPE_GRAY).write(row_at);
}

std::string four_colour_png(int width, int height, const std::array<Colour, 4>& colours,
                            const RowSource& row_at) {
  PngWriter writer(width, height, 2, PNG_COLOR_TYPE_PALETTE);
  writer.set_palette(colours);
  return writer.write(row_at);
}

}  // namespace wayfield

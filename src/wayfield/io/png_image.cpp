#include <png.h>

#include <vector>

#include "wayfield/io/decoder_trap.hpp"
#include "wayfield/io/map_image.hpp"

namespace wayfield {
namespace {

/// The pixels of one pass of an interlaced image, or all those of a plain one.
struct Pass {
  Cell first;
  Cell step{1, 1};
};

constexpr std::array kPlain{Pass{}};
constexpr std::array kAdam7{Pass{{0, 0}, {8, 8}}, Pass{{4, 0}, {8, 8}}, Pass{{0, 4}, {4, 8}},
                            Pass{{2, 0}, {4, 4}}, Pass{{0, 2}, {2, 4}}, Pass{{1, 0}, {2, 2}},
                            Pass{{0, 1}, {1, 2}}};

constexpr int kBestDeflateRatio = 1032;
/// libpng inflates all that follows the last row, which may be gigabytes. A whole row has a third of this.
constexpr std::int64_t kMostBytesForARow = 500'000;
constexpr std::int64_t kAnyBytes = std::numeric_limits<std::int64_t>::max();

class PngDecoder {
 public:
  explicit PngDecoder(InputFile& file)
      : file_(file),
        trap_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, &trap_, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png_, this, on_read);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  OccupancyGrid decode(const GridFrame& frame, const Legend& greys) {
    trap_.run([&] { read_header(); });
    const std::int64_t height = png_get_image_height(png_, info_);
    const auto row_bytes = static_cast<std::int64_t>(png_get_rowbytes(png_, info_));
    OccupancyGrid grid = grid_for_image(png_get_image_width(png_, info_), height, frame, file_,
                                        row_bytes * height / kBestDeflateRatio);
    const bool has_palette = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
    const Legend legend = has_palette ? palette_legend(greys) : greys;
    trap_.run([&] { ask_for_bytes(has_palette); });

    const bool interlaced = png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE;
    for (const Pass& pass : interlaced ? std::span<const Pass>(kAdam7) : kPlain)
      read_pass(pass, legend, grid);
    bytes_allowed_ = kAnyBytes;
    trap_.run([&] { png_read_end(png_, nullptr); });
    return grid;
  }

 private:
  static void on_error(png_structp png, const char* message) {
    static_cast<DecoderTrap*>(png_get_error_ptr(png))->spring(message);
  }
  static void on_warning(png_structp /*png*/, const char* /*message*/) {}
  static void on_read(png_structp png, png_bytep bytes, std::size_t count) {
    auto& decoder = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    if (std::fread(bytes, 1, count, decoder.file_.stream()) != count) decoder.trap_.spring_at_end_of_file();
    decoder.bytes_allowed_ -= static_cast<std::int64_t>(count);
    if (decoder.bytes_allowed_ < 0) decoder.trap_.spring("it holds far more data than its size needs");
  }

  void read_header() {
    // Skips text, colour profiles and the like. A damaged tRNS chunk must not be dropped in silence.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
#ifdef PNG_IGNORE_ADLER32
    // Each chunk's CRC already guards the pixels, over far fewer bytes.
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png_, info_);
  }

  void ask_for_bytes(bool has_palette) {
    if (has_palette) {
      png_set_packing(png_);
    } else {
      png_set_expand(png_);
      png_set_scale_16(png_);
    }
    png_read_update_info(png_, info_);
  }

  [[nodiscard]] Legend palette_legend(const Legend& greys) const {
    png_colorp colours = nullptr;
    png_bytep alphas = nullptr;
    int colour_count = 0;
    int alpha_count = 0;
    png_get_PLTE(png_, info_, &colours, &colour_count);
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    Legend legend;
    legend.fill(Occupancy::kUnknown);
    for (int i = 0; i < colour_count; ++i) {
      if (i < alpha_count && alphas[i] != 255) continue;
      legend[i] = greys[luma(colours[i].red, colours[i].green, colours[i].blue)];
    }
    return legend;
  }

  void read_pass(const Pass& pass, const Legend& legend, OccupancyGrid& grid) {
    if (pass.first.x >= grid.width()) return;
    const int channels = png_get_channels(png_, info_);
    std::vector<std::uint8_t> pixels(png_get_rowbytes(png_, info_));
    std::vector<Occupancy> sparse((grid.width() - pass.first.x + pass.step.x - 1) / pass.step.x);
    for (int row = pass.first.y; row < grid.height(); row += pass.step.y) {
      bytes_allowed_ = kMostBytesForARow;
      trap_.run([&] { png_read_row(png_, pixels.data(), nullptr); });
      const std::span<Occupancy> cells = image_row(grid, row);
      classify_pixels(pixels.data(), channels, legend, pass.step.x == 1 ? cells : sparse);
      if (pass.step.x == 1) continue;
      for (std::size_t i = 0; i < sparse.size(); ++i) cells[pass.first.x + i * pass.step.x] = sparse[i];
    }
  }

  InputFile& file_;
  std::int64_t bytes_allowed_ = kAnyBytes;
  DecoderTrap trap_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

OccupancyGrid decode_png(InputFile& file, const GridFrame& frame, const Legend& greys) {
  return PngDecoder(file).decode(frame, greys);
}

}  // namespace wayfield

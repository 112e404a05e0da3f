#include <cstdio>
#include <memory>
#include <vector>

// jpeglib.h needs <cstdio> before it, and jerror.h needs jpeglib.h.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "wayfield/io/decoder_trap.hpp"
#include "wayfield/io/map_image.hpp"

namespace wayfield {
namespace {

void on_error(j_common_ptr jpeg) {
  auto& trap = *static_cast<DecoderTrap*>(jpeg->client_data);
  if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) trap.spring("there is not enough memory");
  if (jpeg->err->msg_code == JWRN_JPEG_EOF) trap.spring_at_end_of_file();
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  trap.spring(message.data());
}

/// After a warning libjpeg makes up the pixels that it lacks, which would make up walls or free space.
void on_message(j_common_ptr jpeg, int level) {
  if (level < 0) on_error(jpeg);
}

/// Each scan goes over the whole image, however few bytes it has. Writers make about ten.
void on_progress(j_common_ptr jpeg) {
  if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number <= 100) return;
  static_cast<DecoderTrap*>(jpeg->client_data)->spring("a JPEG image may have at most 100 scans");
}

}  // namespace

OccupancyGrid decode_jpeg(InputFile& file, const GridFrame& frame, const Legend& greys) {
  DecoderTrap trap(file);
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg.client_data = &trap;
  errors.error_exit = on_error;
  errors.emit_message = on_message;
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> cleanup(&jpeg,
                                                                                    jpeg_destroy_decompress);
  trap.run([&] {
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file.stream());
    jpeg_read_header(&jpeg, TRUE);
  });
  if (jpeg.num_components > 3) throw InputError("the JPEG image is CMYK, but must be grey or RGB");
  // A Huffman code takes a bit or more for each block.
  const std::int64_t blocks =
      std::int64_t{jpeg.comp_info->width_in_blocks} * jpeg.comp_info->height_in_blocks;
  OccupancyGrid grid =
      grid_for_image(jpeg.image_width, jpeg.image_height, frame, file, jpeg.arith_code ? 0 : blocks / 8);
  jpeg_progress_mgr progress{};
  progress.progress_monitor = on_progress;
  jpeg.progress = &progress;

  std::vector<std::uint8_t> pixels(grid.width());
  jpeg.out_color_space = JCS_GRAYSCALE;
  trap.run([&] {
    jpeg_start_decompress(&jpeg);
    for (int row = 0; row < grid.height(); ++row) {
      JSAMPROW target = pixels.data();
      jpeg_read_scanlines(&jpeg, &target, 1);
      classify_pixels(target, 1, greys, image_row(grid, row));
    }
    jpeg_finish_decompress(&jpeg);
  });
  return grid;
}

}  // namespace wayfield

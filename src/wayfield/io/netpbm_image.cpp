#include <fmt/core.h>

#include <vector>

#include "wayfield/core/error.hpp"
#include "wayfield/io/map_image.hpp"

namespace wayfield {
namespace {

constexpr int kLargestMaxval = 65535;

bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }
bool is_blank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// P1 to P3 are the plain PBM, PGM and PPM, and P4 to P6 the raw ones.
class NetpbmDecoder {
 public:
  explicit NetpbmDecoder(InputFile& file) : file_(file) {
    file_.next_byte();
    const int kind = file_.next_byte() - '0';
    plain_ = kind <= 3;
    bitmap_ = kind % 3 == 1;
    channels_ = kind % 3 == 0 ? 3 : 1;
    width_ = read_number("the width");
    height_ = read_number("the height");
    maxval_ = bitmap_ ? 1 : read_number("maxval");
    if (maxval_ < 1 || maxval_ > kLargestMaxval) {
      throw InputError(fmt::format("maxval is {}, but must be from 1 to {}", maxval_, kLargestMaxval));
    }
    OccupancyGrid::require_size(width_, height_);
    for (int sample = 0; sample <= maxval_; ++sample) {
      levels_.push_back(to_byte(bitmap_ ? 1 - sample : sample, maxval_));
    }
  }

  OccupancyGrid decode(const GridFrame& frame, const Legend& greys) {
    std::vector<std::uint8_t> samples(static_cast<std::size_t>(width_) * channels_);
    std::vector<std::uint8_t> raw(bitmap_ ? (width_ + 7) / 8 : samples.size() * (maxval_ > 255 ? 2 : 1));
    const std::int64_t least_row_bytes = plain_ ? std::ssize(samples) : std::ssize(raw);
    if (!plain_) skip_line_feed(least_row_bytes * height_);

    OccupancyGrid grid = grid_for_image(width_, height_, frame, file_, least_row_bytes * height_);
    for (int row = 0; row < height_; ++row) {
      if (plain_) {
        for (std::uint8_t& sample : samples) sample = level_of(read_plain_sample());
      } else if (maxval_ == 255) {
        file_.read(samples);
      } else {
        file_.read(raw);
        for (unsigned i = 0; i < samples.size(); ++i) samples[i] = level_of(raw_sample(raw, i));
      }
      classify_pixels(samples.data(), channels_, greys, image_row(grid, row));
    }
    return grid;
  }

 private:
  /// A comment reads as the line break that ends it.
  int next_outside_comment() {
    int byte = file_.next_byte();
    if (byte != '#') return byte;
    while (byte != '\n' && byte != '\r' && byte != EOF) byte = file_.next_byte();
    return byte;
  }

  int first_digit(std::string_view name) {
    int byte = next_outside_comment();
    while (is_blank(byte)) byte = next_outside_comment();
    if (byte == EOF) file_.refuse_as_cut();
    if (!is_digit(byte)) refuse_number(name);
    return byte;
  }

  /// Also takes the one blank after the number, which is all that parts a raw header from the pixels.
  int read_number(std::string_view name) {
    constexpr int kTooLarge = 100'000'000;
    int value = 0;
    for (last_byte_ = first_digit(name); is_digit(last_byte_); last_byte_ = next_outside_comment()) {
      if (value >= kTooLarge) refuse_number(name);
      value = 10 * value + (last_byte_ - '0');
    }
    if (last_byte_ != EOF && !is_blank(last_byte_)) refuse_number(name);
    return value;
  }

  [[noreturn]] void refuse_number(std::string_view name) const {
    throw InputError(fmt::format("{} at byte {} must be a whole number of at most 9 digits", name,
                                 std::ftell(file_.stream())));
  }

  /// A header written on Windows may end in CRLF. Its LF would shift every pixel by one.
  void skip_line_feed(std::int64_t pixel_bytes) {
    const std::int64_t position = std::ftell(file_.stream());
    if (last_byte_ != '\r' || file_.size() - position == pixel_bytes) return;
    if (file_.next_byte() != '\n') file_.seek(position);
  }

  /// The bits of a plain PBM need no blanks between them.
  int read_plain_sample() { return bitmap_ ? first_digit("a pixel") - '0' : read_number("a pixel"); }

  [[nodiscard]] int raw_sample(std::span<const std::uint8_t> raw, std::size_t index) const {
    if (bitmap_) return static_cast<int>(packed_sample(raw, 1, index));
    return maxval_ > 255 ? 256 * raw[2 * index] + raw[2 * index + 1] : raw[index];
  }

  [[nodiscard]] std::uint8_t level_of(int sample) const {
    if (sample > maxval_) {
      throw InputError(fmt::format("a pixel is {}, but must be at most maxval, {}", sample, maxval_));
    }
    return levels_[sample];
  }

  InputFile& file_;
  bool plain_ = false;
  bool bitmap_ = false;
  int channels_ = 1;
  int width_ = 0;
  int height_ = 0;
  int maxval_ = 1;
  int last_byte_ = EOF;
  std::vector<std::uint8_t> levels_;
};

}  // namespace

OccupancyGrid decode_netpbm(InputFile& file, const GridFrame& frame, const Legend& greys) {
  return NetpbmDecoder(file).decode(frame, greys);
}

}  // namespace wayfield

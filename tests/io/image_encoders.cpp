#include "io/image_encoders.hpp"

#include <zlib.h>

#include <array>
#include <cstdio>
#include <cstdlib>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

namespace wayfield {
namespace {

std::string little_endian(std::size_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

std::string big_endian(std::size_t value, int size) {
  const std::string bytes = little_endian(value, size);
  return {bytes.rbegin(), bytes.rend()};
}

const Bytef* as_bytes(const std::string& text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string chunk(const std::string& type, const std::string& data) {
  if (data.empty() && type != "IEND") return "";
  const std::string body = type + data;
  return big_endian(data.size(), 4) + body + big_endian(crc32(0, as_bytes(body), body.size()), 4);
}

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, as_bytes(bytes), bytes.size());
  return packed.substr(0, size);
}

std::string scanline(const std::vector<unsigned>& samples, int bits) {
  if (samples.empty()) return "";
  std::string line(1 + (samples.size() * bits + 7) / 8, '\0');  // The first byte says: no filter.
  int position = 8;
  for (const unsigned sample : samples) {
    for (int bit = bits - 1; bit >= 0; --bit, ++position) {
      line[position / 8] |= static_cast<char>(((sample >> bit) & 1U) << (7 - position % 8));
    }
  }
  return line;
}

std::string scanlines(const TestImage& image, bool interlaced) {
  constexpr std::array kPassAt{"16462646", "77777777", "56565656", "77777777",
                               "36463646", "77777777", "56565656", "77777777"};
  std::string lines;
  for (char pass = interlaced ? '1' : '7'; pass <= '7'; ++pass) {
    for (int y = 0; y < image.height; ++y) {
      std::vector<unsigned> samples;
      for (int x = 0; x < image.width; ++x) {
        if (interlaced && kPassAt.at(y % 8)[x % 8] != pass) continue;
        const auto pixel = image.samples.begin() + (y * image.width + x) * image.channels;
        samples.insert(samples.end(), pixel, pixel + image.channels);
      }
      lines += scanline(samples, image.bits);
    }
  }
  return lines;
}

}  // namespace

std::string encode_png(const TestImage& image, const PngExtras& extras) {
  constexpr std::array kColourTypes{0, 4, 2, 6};
  const std::string header = big_endian(image.width, 4) + big_endian(image.height, 4) +
                             big_endian(image.bits, 1) +
                             big_endian(extras.palette.empty() ? kColourTypes.at(image.channels - 1) : 3, 1) +
                             big_endian(extras.interlaced ? 1 : 0, 3);
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + chunk("PLTE", extras.palette) +
         chunk("tRNS", extras.transparency) + chunk("IDAT", deflated(scanlines(image, extras.interlaced))) +
         chunk("IEND", "");
}

std::string encode_jpeg(const TestImage& image, bool progressive) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* buffer = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &buffer, &size);
  jpeg.image_width = image.width;
  jpeg.image_height = image.height;
  jpeg.input_components = image.channels;
  jpeg.in_color_space = std::array{JCS_GRAYSCALE, JCS_UNKNOWN, JCS_RGB, JCS_CMYK}.at(image.channels - 1);
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 98, TRUE);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  std::vector<unsigned char> bytes(image.samples.begin(), image.samples.end());
  for (int y = 0; y < image.height; ++y) {
    JSAMPROW row = &bytes[y * image.width * image.channels];
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string file(buffer, buffer + size);
  std::free(buffer);
  return file;
}

std::string encode_bmp(const BmpParts& parts) {
  std::string tables;
  for (const unsigned mask : parts.masks) tables += little_endian(mask, 4);
  for (const unsigned colour : parts.palette) tables += little_endian(colour, 4);
  const std::size_t offset = 54 + tables.size();
  return "BM" + little_endian(offset + parts.pixels.size(), 8) + little_endian(offset, 4) +
         little_endian(parts.masks.size() == 4 ? 56 : 40, 4) + little_endian(parts.width, 4) +
         little_endian(parts.height, 4) + little_endian(1, 2) + little_endian(parts.bits, 2) +
         little_endian(parts.compression, 4) + std::string(12, '\0') +
         little_endian(parts.palette.size(), 8) + tables +
         std::string(parts.pixels.begin(), parts.pixels.end());
}

}  // namespace wayfield

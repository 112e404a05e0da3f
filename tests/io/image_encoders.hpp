#pragma once

#include <string>
#include <vector>

namespace wayfield {

/// Image files for tests. PNG and BMP are put together by hand from their specifications.
struct TestImage {
  int width = 0;
  int height = 0;
  int channels = 1;
  int bits = 8;
  std::vector<unsigned> samples{};  ///< Row by row from the top.
};

struct PngExtras {
  std::string palette{};
  std::string transparency{};
  bool interlaced = false;
};

std::string encode_png(const TestImage& image, const PngExtras& extras = {});
std::string encode_jpeg(const TestImage& image, bool progressive);

struct BmpParts {
  int width = 0;
  int height = 0;
  int bits = 0;
  int compression = 0;
  std::vector<unsigned> masks{};
  std::vector<unsigned> palette{};  ///< 0xRRGGBB
  std::vector<unsigned char> pixels{};
};

std::string encode_bmp(const BmpParts& parts);

}  // namespace wayfield

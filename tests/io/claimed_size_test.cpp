#include <sys/resource.h>
#include <zlib.h>

#include "io/file_test.hpp"
#include "io/image_encoders.hpp"
#include "wayfield/io/cloud_file.hpp"
#include "wayfield/io/map_file.hpp"
#include "wayfield/io/map_image.hpp"

namespace wayfield {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

long peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1000;
}

std::string high_first(unsigned long value, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
  return bytes;
}

std::string png_with_size(std::string png, int width, int height) {
  png.replace(16, 8, high_first(width, 4) + high_first(height, 4));
  return png.replace(29, 4, high_first(crc32_z(0, reinterpret_cast<const Bytef*>(&png[12]), 17), 4));
}

class ClaimedSize : public FileTest {
 protected:
  [[nodiscard]] std::string image_refusal(std::string_view bytes) const {
    return refusal([&] { load_map_image(folder.write("image", bytes), GridFrame(), {}); });
  }

  const TestImage dot{1, 1, 1, 8, {0}};
};

TEST_F(ClaimedSize, TakesNoMemoryThatTheFileCannotFill) {
  const long before = peak_megabytes();
  std::string jpeg = encode_jpeg(dot, true);
  jpeg.replace(jpeg.find("\xFF\xC2") + 5, 4, high_first(12'500, 2) + high_first(20'000, 2));
  for (const std::string& image :
       {png_with_size(encode_png(dot), 20'000, 12'500), jpeg, encode_bmp({20'000, 12'500, 24}),
        encode_bmp({20'000, 12'500, 8, 1, {}, {0}, {9, 0}}), "P5 20000 12500 255\na"s}) {
    EXPECT_THAT(image_refusal(image), HasSubstr("the file is cut short"));
  }
  EXPECT_THAT(refusal([&] { load_map(folder.write("a.map", "height 12500\nwidth 20000\nmap\n")); }),
              HasSubstr("it has 0 of 12500 rows"));
  EXPECT_THAT(
      refusal([&] { load_pcd(folder.write("a.pcd", "FIELDS x y z\nPOINTS 50000000\nDATA binary\n")); }),
      HasSubstr("it has 0 of 50000000 points"));
  EXPECT_LT(peak_megabytes() - before, 50);
}

TEST_F(ClaimedSize, BoundsTheDataOfAPng) {
  TestImage noise{1000, 600};
  for (unsigned i = 0, state = 1; i < 600'000; ++i)
    noise.samples.push_back((state = state * 69069 + 1) >> 24);
  const std::string png = encode_png(noise);
  EXPECT_THAT(image_refusal(png), HasSubstr("nothing was refused"));
  EXPECT_THAT(image_refusal(png_with_size(png, 1000, 1)), HasSubstr("far more data than its size needs"));
}

TEST_F(ClaimedSize, AJpegHasOnlySoManyScans) {
  // The one scan of an image of 8 by 8 pixels, and then scans that say that nothing more is there.
  const auto segment = [](char kind, const std::string& data) {
    return "\xFF"s + kind + high_first(data.size() + 2, 2) + data;
  };
  const std::string one_code = "\1" + std::string(16, '\0');
  std::string jpeg = "\xFF\xD8" + segment('\xDB', '\0' + std::string(64, 1)) +
                     segment('\xC2', "\x08\0\x08\0\x08\1\1\x11\0"s) +
                     segment('\xC4', '\0' + one_code + '\x10' + one_code) + segment('\xDA', "\1\1\0\0\0\0"s) +
                     '\x7F';
  const std::string scan = segment('\xDA', "\1\1\0\1\x3F\0"s) + '\x7F';
  for (int i = 1; i < 100; ++i) jpeg += scan;
  EXPECT_THAT(image_refusal(jpeg + "\xFF\xD9"), HasSubstr("nothing was refused"));
  EXPECT_THAT(image_refusal(jpeg + scan + "\xFF\xD9"), HasSubstr("at most 100 scans"));
}

TEST_F(ClaimedSize, OfACloudIsRefusedPastItsLimit) {
  const std::string pcd = "FIELDS x y z\nPOINTS 1\nDATA binary_compressed\n\0\0\0\0\0\0\0\x80"s;
  EXPECT_THAT(refusal([&] { load_pcd(folder.write("a.pcd", pcd)); }),
              HasSubstr("unpack to 2147483648 bytes, but may have at most 2000 MB"));
  const std::string ply =
      "ply\nelement face 1\nproperty list int int vertex_indices\nend_header\n50000003 0 1 2\n";
  EXPECT_THAT(refusal([&] { load_ply(folder.write("a.ply", ply)); }),
              HasSubstr("at most 50000000 triangles"));
}

}  // namespace
}  // namespace wayfield

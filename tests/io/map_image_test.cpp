#include "wayfield/io/map_image.hpp"

#include <random>

#include "io/file_test.hpp"
#include "io/image_encoders.hpp"

namespace wayfield {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

constexpr unsigned kBlack = 0x000000;
constexpr unsigned kGrey = 0x808080;
constexpr unsigned kWhite = 0xFFFFFF;

char symbol_of(double grey) {
  if (grey < 89.5) return '#';
  return grey < 199.5 ? '?' : '.';
}

/// Runs of one colour, so that flat and mixed stretches both occur.
TestImage random_image(int width, int height, int channels, int bits) {
  std::mt19937 random(width + 100 * channels + bits);
  TestImage image{width, height, channels, bits};
  const unsigned max = (1U << bits) - 1;
  std::vector<unsigned> pixel(channels);
  for (int i = 0; i < width * height; ++i) {
    if (i == 0 || random() % (i / width % 2 == 0 ? 2 : 40) == 0) {
      for (unsigned& sample : pixel) sample = bits == 16 ? random() % 256 * 257 : random() % (max + 1);
      if (channels % 2 == 0 && random() % 4 != 0) pixel.back() = max;
    }
    image.samples.insert(image.samples.end(), pixel.begin(), pixel.end());
  }
  return image;
}

Drawing expected_drawing(const TestImage& image) {
  const double max = (1U << image.bits) - 1;
  Drawing rows(image.height);
  for (int i = 0; i < image.width * image.height; ++i) {
    const unsigned* pixel = &image.samples[i * image.channels];
    const double grey =
        image.channels < 3 ? pixel[0] : 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
    const bool opaque = image.channels % 2 == 1 || pixel[image.channels - 1] == max;
    rows[i / image.width] += opaque ? symbol_of(255 * grey / max) : '?';
  }
  return rows;
}

class MapImage : public FileTest {
 protected:
  Drawing decode(std::string_view bytes) {
    Legend greys;
    for (int grey = 0; grey < 256; ++grey) {
      greys[grey] = static_cast<Occupancy>(std::string_view(".?#").find(symbol_of(grey)));
    }
    return drawing_of(load_map_image(folder.write("image", bytes), GridFrame(), greys));
  }
  std::string refused(std::string_view bytes) {
    return refusal([&] { decode(bytes); });
  }
};

TEST_F(MapImage, PngOfEveryDepthAndColourType) {
  const std::vector<std::pair<int, int>> kinds{{1, 1},  {1, 2}, {1, 4},  {1, 8}, {1, 16}, {2, 8},
                                               {2, 16}, {3, 8}, {3, 16}, {4, 8}, {4, 16}};
  for (const auto& [channels, bits] : kinds) {
    for (const Cell size : {Cell{1, 1}, Cell{2, 9}, Cell{5, 3}, Cell{64, 2}, Cell{131, 11}}) {
      for (const bool interlaced : {false, true}) {
        const TestImage image = random_image(size.x, size.y, channels, bits);
        EXPECT_EQ(decode(encode_png(image, {.interlaced = interlaced})), expected_drawing(image))
            << channels << " channels of " << bits << " bits, interlaced: " << interlaced;
      }
    }
  }
}

TEST_F(MapImage, PngPaletteWithTransparency) {
  const std::string palette = "\0\0\0\0\0\0\xFF\xFF\xFF\xFF\0\0"s;
  for (const int bits : {2, 4, 8}) {
    for (const bool interlaced : {false, true}) {
      EXPECT_EQ(
          decode(encode_png({4, 2, 1, bits, {0, 1, 2, 3, 2, 2, 0, 1}}, {palette, "\xFF\xFE", interlaced})),
          (Drawing{"#?.#", "..#?"}));
    }
  }
}

TEST_F(MapImage, PngColourKeyIsUnknown) {
  EXPECT_EQ(decode(encode_png({3, 1, 1, 8, {0, 254, 255}}, {.transparency = "\0\xFE"s})), Drawing{"#?."});
  EXPECT_EQ(decode(encode_png({2, 1, 1, 16, {0xFFFE, 0xFFFF}}, {.transparency = "\xFF\xFE"})), Drawing{"?."});
  EXPECT_EQ(decode(encode_png({2, 1, 3, 8, {0, 0, 1, 0, 0, 0}}, {.transparency = "\0\0\0\0\0\1"s})),
            Drawing{"?#"});
}

TEST_F(MapImage, NetpbmOfEveryKind) {
  const Drawing bits{"#.#", "..#"};
  EXPECT_EQ(decode("P1\n# a comment\n3 2\n1 0 1\n0 0 1\n"), bits);
  EXPECT_EQ(decode("P1 3 2 101001"), bits);
  EXPECT_EQ(decode("P4 3 2\n\xBF\x20"), bits);
  EXPECT_EQ(decode("P2\r\n3#wide\r\n1\r\n4\r\n0 2 # half\r\n4"), Drawing{"#?."});
  EXPECT_EQ(decode("P5 3 1 255\n\n\x80\xFF"), Drawing{"#?."});
  EXPECT_EQ(decode("P5\r\n3 1\r\n255\r\n\n\x80\xFF"), Drawing{"#?."});
  EXPECT_EQ(decode("P5 3 1 255\r\n\x80\xFF"), Drawing{"#?."});
  EXPECT_EQ(decode("P5 3 1 100\n\x01\x32\x64"), Drawing{"#?."});
  EXPECT_EQ(decode("P5 3 1 65535\n\x01\xFF\x80\x01\xFF\x01"), Drawing{"#?."});
  EXPECT_EQ(decode("P3 3 1 15  15 0 0  0 15 0  15 15 0\n"), Drawing{"#?."});
  EXPECT_EQ(decode("P6 2 1 255\n\x01\x01\xFF\xFF\xFF\x01"), Drawing{"#."});
  EXPECT_EQ(decode("P6 1 1 1000\n\x03\xE8\x03\xE8\x01\x01"), Drawing{"."});
}

TEST_F(MapImage, BmpOfEveryDepth) {
  const std::vector<unsigned> palette{kBlack, kGrey, kWhite};
  EXPECT_EQ(decode(encode_bmp({3, 1, 1, 0, {}, {kWhite, kBlack}, {0xA0, 0, 0, 0}})), Drawing{"#.#"});
  EXPECT_EQ(decode(encode_bmp({3, 1, 4, 0, {}, palette, {0x01, 0x20, 0, 0}})), Drawing{"#?."});
  EXPECT_EQ(decode(encode_bmp({2, 2, 8, 0, {}, palette, {0, 1, 0, 0, 2, 0, 0, 0}})), (Drawing{".#", "#?"}));
  EXPECT_EQ(decode(encode_bmp({2, -2, 8, 0, {}, palette, {0, 1, 0, 0, 2, 0, 0, 0}})), (Drawing{"#?", ".#"}));
  EXPECT_EQ(decode(encode_bmp({2, 1, 16, 0, {}, {}, {0xE0, 0x7F, 0x00, 0x7C}})), Drawing{".#"});
  EXPECT_EQ(decode(encode_bmp({2, 1, 16, 3, {0xF800, 0x7E0, 0x1F}, {}, {0xE0, 0x07, 0xFF, 0xFF}})),
            Drawing{"?."});
  EXPECT_EQ(decode(encode_bmp({2, 1, 24, 0, {}, {}, {0, 255, 255, 255, 255, 0, 0, 0}})), Drawing{".?"});
  EXPECT_EQ(decode(encode_bmp({2, 1, 32, 0, {}, {}, {255, 255, 255, 0, 0, 0, 0, 0}})), Drawing{".#"});
  const std::vector<unsigned> with_alpha{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
  EXPECT_EQ(decode(encode_bmp({2, 1, 32, 3, with_alpha, {}, {0, 0, 0, 254, 0, 0, 0, 255}})), Drawing{"?#"});
}

TEST_F(MapImage, BmpRunLengths) {
  const std::vector<unsigned> palette{kBlack, kWhite};
  EXPECT_EQ(
      decode(encode_bmp({5, 2, 8, 1, {}, palette, {2, 1, 0, 3, 0, 1, 0, 0, 0, 0, 0, 2, 3, 0, 3, 1, 0, 1}})),
      (Drawing{"???..", "..#.#"}));
  EXPECT_EQ(decode(encode_bmp({6, 1, 4, 2, {}, palette, {3, 0x01, 0, 3, 0x11, 0x00, 0, 1}})),
            Drawing{"#.#..#"});
}

TEST_F(MapImage, JpegInGreyAndColour) {
  for (const int channels : {1, 3}) {
    TestImage image{40, 24, channels};
    for (int i = 0; i < 40 * 24; ++i) {
      image.samples.insert(image.samples.end(), channels,
                           std::array{0U, 140U, 255U}.at((i % 40 / 8 + i / 320) % 3));
    }
    EXPECT_EQ(decode(encode_jpeg(image, false)), expected_drawing(image));
    EXPECT_EQ(decode(encode_jpeg(image, true)), expected_drawing(image));
  }
}

TEST_F(MapImage, RefusesAFileCutAnywhere) {
  const TestImage image = random_image(6, 5, 1, 8);
  for (const std::string& file :
       {encode_png(image), encode_png(image, {.interlaced = true}), encode_jpeg(image, false),
        encode_jpeg(image, true), encode_bmp({1, 2, 24, 0, {}, {}, {1, 2, 3, 0, 4, 5, 6, 0}}),
        encode_bmp({2, 2, 8, 1, {}, {kWhite}, {2, 0, 0, 0, 2, 0, 0, 1}}), "P5 2 2 255\nabcd"s, "P4 9 1\nab"s,
        "P2 2 2 9 1 2 3 4"s}) {
    for (std::size_t size = 2; size < file.size(); ++size) {
      ASSERT_EQ(refused(file.substr(0, size)),
                "image: the file is cut short: it ends after " + std::to_string(size) + " bytes")
          << file.substr(0, 2);
    }
  }
}

TEST_F(MapImage, NamesWhatIsWrong) {
  EXPECT_EQ(refused("GIF89a"),
            "image: a map's image must be PNG, PGM, PPM, PBM, BMP or JPEG, and this is none of them");
  EXPECT_EQ(refused("P5 1 1 0\n1"), "image: maxval is 0, but must be from 1 to 65535");
  EXPECT_EQ(refused("P2 1 1 9 10"), "image: a pixel is 10, but must be at most maxval, 9");
  EXPECT_EQ(refused("P5 -1 1 255\n"),
            "image: the width at byte 4 must be a whole number of at most 9 digits");
  EXPECT_THAT(refused("P5 99999 99999 255\n"), HasSubstr("image: the map is 99999 x 99999 cells"));
  EXPECT_THAT(refused(encode_bmp({1, 1, 24, 5})), HasSubstr("compression 5 cannot be read; save it as PNG"));
  EXPECT_THAT(refused(encode_jpeg(random_image(8, 8, 4, 8), false)), HasSubstr("is CMYK"));

  std::string damaged = encode_png(random_image(9, 9, 1, 8));
  damaged[damaged.size() - 30] ^= 1;
  EXPECT_THAT(refused(damaged), HasSubstr("image: the image cannot be decoded: "));
}

}  // namespace
}  // namespace wayfield

#pragma once

#include <gtest/gtest.h>
#include <png.h>

#include "wayfield/maps/cell.hpp"
#include "wayfield/report/palette.hpp"

namespace wayfield {

/// The pixels of a PNG file.
struct Image {
  explicit Image(const std::string& png) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    EXPECT_TRUE(png_image_begin_read_from_memory(&header, png.data(), png.size()));
    header.format = PNG_FORMAT_RGB;
    width = header.width;
    height = header.height;
    pixels.resize(static_cast<std::size_t>(width) * height);
    EXPECT_TRUE(png_image_finish_read(&header, nullptr, pixels.data(), 0, nullptr));
  }

  [[nodiscard]] Colour at(int x, int y) const { return pixels.at(y * width + x); }

  /// Around the pixels of just this colour, with y up.
  [[nodiscard]] Box box_of(Colour colour) const {
    std::vector<Vec2> corners;
    for (int i = 0; i < width * height; ++i) {
      const Cell pixel{i % width, height - 1 - i / width};
      if (pixels[i] == colour) corners.insert(corners.end(), {square_of(pixel).low, square_of(pixel).high});
    }
    return corners.empty() ? Box{} : bounds_of(corners);
  }

  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;
};

}  // namespace wayfield

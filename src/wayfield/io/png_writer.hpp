#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "wayfield/io/colour.hpp"

namespace wayfield {

/// Gives the bytes of row `y`, counted from the top. They need last only until the next call.
using RowSource = std::function<std::span<const std::uint8_t>(int y)>;

/// The bytes of a PNG file. Rows hold red, green and blue for each pixel.
std::string true_colour_png(int width, int height, const RowSource& row_at);

/// Likewise, but rows hold one grey level for each pixel.
std::string grey_png(int width, int height, const RowSource& row_at);

/// Likewise, but rows hold four pixels to a byte, the first in the highest bits.
std::string four_colour_png(int width, int height, const std::array<Colour, 4>& colours,
                            const RowSource& row_at);

}  // namespace wayfield

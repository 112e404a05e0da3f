#pragma once

#include <cstdint>
#include <span>

namespace wayfield {

/// For each of `count` bytes from `first`, adds up the bytes at `offsets` from it, and returns the largest
/// sum. It reads and writes whole vectors, so up to 63 bytes more. No sum may pass 255.
std::uint8_t sum_shifted(const std::uint8_t* first, int count, std::span<const std::ptrdiff_t> offsets,
                         std::uint8_t* sums);

}  // namespace wayfield

#pragma once

#include <cstdint>
#include <span>

namespace wayfield {

/// For each of `count` bytes from `first`, adds up the bytes at `offsets` from it, and returns the largest
/// sum. It reads and writes whole vectors, so up to 63 bytes more. No sum may pass 255.
std::uint8_t sum_shifted(const std::uint8_t* first, int count, std::span<const std::ptrdiff_t> offsets,
                         std::uint8_t* sums);

/// Such sums for a patch of a few short rows.
struct PatchSums {
  static constexpr int kColumns = 16;
  static constexpr int kRows = 4;

  std::uint8_t sums[kRows][kColumns];
};

/// The same for the patch from `first`, whose rows lie `stride` bytes apart.
std::uint8_t sum_patch(const std::uint8_t* first, std::ptrdiff_t stride,
                       std::span<const std::ptrdiff_t> offsets, PatchSums& patch);

}  // namespace wayfield

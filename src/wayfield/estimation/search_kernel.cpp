#include "wayfield/estimation/search_kernel.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wayfield/estimation/search_kernel.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "wayfield/core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wayfield::HWY_NAMESPACE {

std::uint8_t sum_shifted(const std::uint8_t* first, int count, std::span<const std::ptrdiff_t> offsets,
                         std::uint8_t* sums) {
  const hn::CappedTag<std::uint8_t, 64> bytes;
  const auto lanes = static_cast<int>(hn::Lanes(bytes));
  int x = 0;
  // Two vectors at a time, so that the additions do not wait for each other.
  for (; x + lanes < count; x += 2 * lanes) {
    auto left = hn::Zero(bytes);
    auto right = hn::Zero(bytes);
    for (const std::ptrdiff_t offset : offsets) {
      left = hn::Add(left, hn::LoadU(bytes, first + offset + x));
      right = hn::Add(right, hn::LoadU(bytes, first + offset + x + lanes));
    }
    hn::StoreU(left, bytes, sums + x);
    hn::StoreU(right, bytes, sums + x + lanes);
  }
  if (x < count) {
    auto sum = hn::Zero(bytes);
    for (const std::ptrdiff_t offset : offsets) sum = hn::Add(sum, hn::LoadU(bytes, first + offset + x));
    hn::StoreU(sum, bytes, sums + x);
  }
  std::uint8_t largest = 0;
  for (int i = 0; i < count; ++i) largest = std::max(largest, sums[i]);
  return largest;
}

std::uint8_t sum_patch(const std::uint8_t* first, std::ptrdiff_t stride,
                       std::span<const std::ptrdiff_t> offsets, PatchSums& patch) {
  const hn::CappedTag<std::uint8_t, PatchSums::kColumns> bytes;
  static_assert(PatchSums::kRows == 4);
  for (std::size_t x = 0; x < PatchSums::kColumns; x += hn::Lanes(bytes)) {
    auto a = hn::Zero(bytes);
    auto b = a;
    auto c = a;
    auto d = a;
    for (const std::ptrdiff_t offset : offsets) {
      const std::uint8_t* from = first + offset + x;
      a = hn::Add(a, hn::LoadU(bytes, from));
      b = hn::Add(b, hn::LoadU(bytes, from + stride));
      c = hn::Add(c, hn::LoadU(bytes, from + 2 * stride));
      d = hn::Add(d, hn::LoadU(bytes, from + 3 * stride));
    }
    hn::StoreU(a, bytes, patch.sums[0] + x);
    hn::StoreU(b, bytes, patch.sums[1] + x);
    hn::StoreU(c, bytes, patch.sums[2] + x);
    hn::StoreU(d, bytes, patch.sums[3] + x);
  }
  std::uint8_t largest = 0;
  for (int x = 0; x < PatchSums::kColumns; ++x) {
    largest = std::max(largest, std::max(std::max(patch.sums[0][x], patch.sums[1][x]),
                                         std::max(patch.sums[2][x], patch.sums[3][x])));
  }
  return largest;
}

}  // namespace wayfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wayfield {

HWY_EXPORT(sum_shifted);
HWY_EXPORT(sum_patch);

std::uint8_t sum_shifted(const std::uint8_t* first, int count, std::span<const std::ptrdiff_t> offsets,
                         std::uint8_t* sums) {
  return HWY_DYNAMIC_DISPATCH(sum_shifted)(first, count, offsets, sums);
}

std::uint8_t sum_patch(const std::uint8_t* first, std::ptrdiff_t stride,
                       std::span<const std::ptrdiff_t> offsets, PatchSums& patch) {
  return HWY_DYNAMIC_DISPATCH(sum_patch)(first, stride, offsets, patch);
}

}  // namespace wayfield
#endif

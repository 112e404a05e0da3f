// What the vector kernels share. Highway compiles it once for each instruction set, so its guard toggles.
#if defined(WAYFIELD_CORE_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAYFIELD_CORE_LANES_INL_HPP
#undef WAYFIELD_CORE_LANES_INL_HPP
#else
#define WAYFIELD_CORE_LANES_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace wayfield::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using Pack = hn::Vec<Floats>;

struct PackPair {
  Pack x;
  Pack y;
};

HWY_INLINE Pack all(double value) { return hn::Set(Floats(), static_cast<float>(value)); }
HWY_INLINE Pack load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Pack values, float* to) { hn::StoreU(values, Floats(), to); }

/// Byte by byte, as loading a word that was just stored in smaller parts stalls the processor.
template <typename Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  std::uint64_t word = 0;
  for (std::size_t i = 0; 8 * i < hn::Lanes(tag); ++i) word |= std::uint64_t{bytes[i]} << (8 * i);
  return word;
}
HWY_INLINE std::uint32_t bits_of(hn::Mask<Floats> mask) {
  return static_cast<std::uint32_t>(bits_of(Floats(), mask));
}

// Not fused, so that every instruction set gives the same bits.
HWY_INLINE Pack sum_of_products(Pack a, Pack b, Pack c, Pack d) {
  return hn::Add(hn::Mul(a, b), hn::Mul(c, d));
}
HWY_INLINE Pack difference_of_products(Pack a, Pack b, Pack c, Pack d) {
  return hn::Sub(hn::Mul(a, b), hn::Mul(c, d));
}
HWY_INLINE PackPair turned(Pack x, Pack y, Pack cos, Pack sin) {
  return {difference_of_products(x, cos, y, sin), sum_of_products(x, sin, y, cos)};
}

}  // namespace wayfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

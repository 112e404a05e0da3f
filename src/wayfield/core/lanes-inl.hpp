// What the vector kernels share. Highway compiles it once for each instruction set, so its guard toggles.
#if defined(WAYFIELD_CORE_LANES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef WAYFIELD_CORE_LANES_INL_HPP
#undef WAYFIELD_CORE_LANES_INL_HPP
#else
#define WAYFIELD_CORE_LANES_INL_HPP
#endif

#include <hwy/highway.h>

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

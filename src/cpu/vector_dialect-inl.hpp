// The law language on Highway vectors, one particle a lane. Highway includes this once for each
// instruction set, hence the guard that toggles.
#if defined(MOTES_VECTOR_DIALECT) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_VECTOR_DIALECT
#undef MOTES_VECTOR_DIALECT
#else
#define MOTES_VECTOR_DIALECT
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using uint = std::uint32_t;
using Floats = hn::CappedTag<float, 16>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
inline constexpr std::size_t lanes = hn::MaxLanes(Floats());

struct real {
  real() = default;
  HWY_INLINE real(hn::Vec<Floats> vector) : v(vector) {}
  HWY_INLINE real(float each) : v(hn::Set(Floats(), each)) {}
  hn::Vec<Floats> v;
};

struct mask {
  hn::Mask<Floats> m;
};

struct bits {
  bits() = default;
  HWY_INLINE bits(hn::Vec<Words> vector) : v(vector) {}
  HWY_INLINE bits(uint each) : v(hn::Set(Words(), each)) {}
  hn::Vec<Words> v;
};

HWY_INLINE real operator+(real a, real b) { return hn::Add(a.v, b.v); }
HWY_INLINE real operator-(real a, real b) { return hn::Sub(a.v, b.v); }
HWY_INLINE real operator*(real a, real b) { return hn::Mul(a.v, b.v); }
HWY_INLINE real operator/(real a, real b) { return hn::Div(a.v, b.v); }
HWY_INLINE real operator-(real a) { return hn::Neg(a.v); }
HWY_INLINE void operator+=(real& a, real b) { a = a + b; }
HWY_INLINE void operator-=(real& a, real b) { a = a - b; }
HWY_INLINE void operator*=(real& a, real b) { a = a * b; }

HWY_INLINE mask operator<(real a, real b) { return {hn::Lt(a.v, b.v)}; }
HWY_INLINE mask operator<=(real a, real b) { return {hn::Le(a.v, b.v)}; }
HWY_INLINE mask operator>(real a, real b) { return {hn::Gt(a.v, b.v)}; }
HWY_INLINE mask operator>=(real a, real b) { return {hn::Ge(a.v, b.v)}; }
HWY_INLINE mask operator==(real a, real b) { return {hn::Eq(a.v, b.v)}; }
HWY_INLINE mask operator&&(mask a, mask b) { return {hn::And(a.m, b.m)}; }
HWY_INLINE mask operator||(mask a, mask b) { return {hn::Or(a.m, b.m)}; }
HWY_INLINE mask operator!(mask a) { return {hn::Not(a.m)}; }

HWY_INLINE bits operator+(bits a, bits b) { return hn::Add(a.v, b.v); }
HWY_INLINE bits operator*(bits a, bits b) { return hn::Mul(a.v, b.v); }
HWY_INLINE bits operator^(bits a, bits b) { return hn::Xor(a.v, b.v); }
HWY_INLINE bits operator&(bits a, bits b) { return hn::And(a.v, b.v); }

HWY_INLINE real select(mask condition, real yes, real no) {
  return hn::IfThenElse(condition.m, yes.v, no.v);
}
HWY_INLINE real only(mask condition, real value) {
  return hn::IfThenElseZero(condition.m, value.v);
}
// Only x86's own instructions treat NaN and the two zeros as the comparison does.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
HWY_INLINE real min(real a, real b) { return hn::Min(a.v, b.v); }
HWY_INLINE real max(real a, real b) { return hn::Max(a.v, b.v); }
#else
HWY_INLINE real min(real a, real b) { return select(a < b, a, b); }
HWY_INLINE real max(real a, real b) { return select(a > b, a, b); }
#endif
HWY_INLINE real abs(real value) { return hn::Abs(value.v); }
HWY_INLINE real floor(real value) { return hn::Floor(value.v); }
HWY_INLINE real sqrt(real value) { return hn::Sqrt(value.v); }
HWY_INLINE real inversesqrt(real value) { return 1.0f / sqrt(value); }
HWY_INLINE bits shift_right(bits word, int places) { return hn::ShiftRightSame(word.v, places); }
HWY_INLINE bits to_bits(real whole) {
  return hn::BitCast(Words(), hn::ConvertTo(Integers(), whole.v));
}
HWY_INLINE real to_real(bits word) {
  return hn::ConvertTo(Floats(), hn::BitCast(Integers(), word.v));
}

// From a particle to a neighbor, with the distance squared and inverted.
struct Offset {
  real x, y, z, r2, over_r;
};

/// Along one axis, for an offset between two points of the world. A period of zero changes nothing.
HWY_INLINE real minimum_image(real offset, float period) {
  return offset - only(offset > period / 2, period) + only(offset < -period / 2, period);
}

/// The coefficients that the lanes have with one neighbor.
struct PairCoefficients {
  const float* first;   ///< [lane]
  const float* others;  ///< [coefficient - 1][lane]

  HWY_INLINE real operator[](std::size_t index) const {
    return hn::Load(Floats(), index == 0 ? first : others + (index - 1) * lanes);
  }
};

/// What a law sees besides its arguments.
struct Context {
  bits id;
  uint key_low;
  uint key_high;
  int link;
  const float* values;
  PairCoefficients pair;

  float table(int index) const { return values[index]; }
  real coefficient(int index) const { return pair[static_cast<std::size_t>(index)]; }

#include "motes/detail/prelude.law"
};

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

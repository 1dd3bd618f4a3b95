// A correctly rounded square root that leaves the processor's divider to the divisions.
#if defined(MOTES_SQUARE_ROOT) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTES_SQUARE_ROOT
#undef MOTES_SQUARE_ROOT
#else
#define MOTES_SQUARE_ROOT
#endif

#include "cpu/vector_dialect-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

inline constexpr bool has_quick_sqrt = true;

/// Has the bits of `sqrt` for zero, infinity, and all from 2^-96 up. It refines AVX-512's estimate,
/// which is the same on every processor, by one step of Goldschmidt's and one of Newton's.
HWY_INLINE real quick_sqrt(real square) {
  const auto x = square.v;
  const auto half = real(0.5f).v;
  const auto inverse = hn::ApproximateReciprocalSqrt(x);
  auto root = hn::Mul(x, inverse);
  auto half_inverse = hn::Mul(half, inverse);
  const auto error = hn::NegMulAdd(root, half_inverse, half);
  root = hn::MulAdd(root, error, root);
  half_inverse = hn::MulAdd(half_inverse, error, half_inverse);
  root = hn::MulAdd(hn::NegMulAdd(root, root, x), half_inverse, root);
  // The steps make NaN of zero and infinity, which are their own roots.
  constexpr int keep_zero_and_infinity = 0x00100100;
  return decltype(root){
      _mm512_fixupimm_ps(root.raw, x.raw, _mm512_set1_epi32(keep_zero_and_infinity), 0)};
}

#else

inline constexpr bool has_quick_sqrt = false;
HWY_INLINE real quick_sqrt(real square) { return sqrt(square); }

#endif

/// Whether `quick_sqrt` suits the squared distance to any point, as far as this coordinate goes.
/// From 2^-24 up, floats that differ do so by at least 2^-48.
HWY_INLINE bool suits_quick_sqrt(real coordinate) {
  return hn::AllTrue(Floats(), (abs(coordinate) >= 0x1p-24f).m);
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

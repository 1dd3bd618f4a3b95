#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/square_root_test.cpp"
#include <hwy/foreach_target.h>

#include "cpu/square_root-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {

/// How many of the floats from `first` on get another root than the processor's exact one.
std::size_t count_wrong_roots(float first, std::uint32_t count) {
  std::size_t wrong = 0;
  for (std::uint32_t i = 0; i < count; i += lanes) {
    const auto words = hn::Iota(Words(), std::bit_cast<std::uint32_t>(first) + i);
    const real square = hn::BitCast(Floats(), words);
    const auto differs = (!(quick_sqrt(square) == sqrt(square))).m;
    wrong += hn::CountTrue(Floats(), hn::And(differs, hn::FirstN(Floats(), count - i)));
  }
  return wrong;
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "support/catch.hpp"

namespace motes {

HWY_EXPORT(count_wrong_roots);

TEST_CASE("The quick square root is exact for every mantissa, and at both ends of its range") {
  const auto wrong_roots = HWY_DYNAMIC_DISPATCH(count_wrong_roots);
  constexpr std::uint32_t up_to_four_times = 1U << 24U;
  for (const float first : {1.0f, 0x1p-96f, 0x1p126f}) {
    CAPTURE(first);
    CHECK(wrong_roots(first, up_to_four_times) == 0);
  }
  CHECK(wrong_roots(0, 1) == 0);
  CHECK(wrong_roots(INFINITY, 1) == 0);
}

}  // namespace motes
#endif

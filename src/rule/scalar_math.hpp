#pragma once

#include <bit>

#include "motes/detail/scalar_dialect.hpp"

namespace motes::scalar {

/// math.law in plain C++.
struct RuleMath : Context {
  static bits bits_of(real value) { return std::bit_cast<bits>(value); }
  static real real_of(bits word) { return std::bit_cast<real>(word); }
  static real smaller(real a, real b) { return min(a, b); }
  static real larger(real a, real b) { return max(a, b); }

#define precise
#include "rule/math.law"
#undef precise
};

}  // namespace motes::scalar

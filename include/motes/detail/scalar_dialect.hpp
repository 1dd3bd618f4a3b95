#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

/// The law language as plain C++, one particle at a time. Every primitive gives the same bits as
/// its twin in vector_dialect-inl.hpp. The headers that `motes_add_law` generates need it; it is no
/// part of the interface.
namespace motes::scalar {

using uint = std::uint32_t;
using real = float;
using mask = bool;
using bits = std::uint32_t;

inline real select(mask condition, real yes, real no) { return condition ? yes : no; }
inline real only(mask condition, real value) { return condition ? value : 0.0f; }
inline real min(real a, real b) { return a < b ? a : b; }
inline real max(real a, real b) { return a > b ? a : b; }
inline real abs(real value) { return std::abs(value); }
inline real floor(real value) { return std::floor(value); }
inline real sqrt(real value) { return std::sqrt(value); }
inline real inversesqrt(real value) { return 1.0f / std::sqrt(value); }
inline bits shift_right(bits word, int places) { return word >> static_cast<unsigned>(places); }
inline bits to_bits(real whole) { return static_cast<bits>(static_cast<std::int32_t>(whole)); }
inline real to_real(bits word) { return static_cast<real>(static_cast<std::int32_t>(word)); }

// From a particle to a neighbor, with the distance squared and inverted.
struct Offset {
  real x, y, z, r2, over_r;
};

inline Offset offset_of(real x, real y, real z) {
  const real r2 = x * x + y * y + z * z;
  return {x, y, z, r2, inversesqrt(r2)};
}

/// Along one axis, for an offset between two points of the world. A period of zero changes nothing.
inline real minimum_image(real offset, float period) {
  return offset - only(offset > period / 2, period) + only(offset < -period / 2, period);
}

/// What a law sees besides its arguments.
struct Context {
  bits id = 0;
  uint key_low = 0;
  uint key_high = 0;
  int link = 0;
  const float* values = nullptr;
  const float* pair = nullptr;

  float table(int index) const { return values[index]; }
  real coefficient(int index) const { return pair[index]; }

#include "motes/detail/prelude.law"
};

}  // namespace motes::scalar

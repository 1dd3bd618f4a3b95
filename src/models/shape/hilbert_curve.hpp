#pragma once

#include <cstdint>
#include <utility>

namespace motes {

/// A pixel's rank along Hilbert's curve, on which neighbors stay near each other.
inline std::uint64_t hilbert_rank(std::uint32_t x, std::uint32_t y) {
  std::uint64_t rank = 0;
  for (std::uint32_t bit = 1U << 19U; bit > 0; bit /= 2) {
    const bool right = (x & bit) != 0;
    const bool up = (y & bit) != 0;
    rank = 4 * rank + (right ? (up ? 2 : 3) : (up ? 1 : 0));
    if (up) continue;
    std::swap(x, y);
    x = right ? ~x : x;
    y = right ? ~y : y;
  }
  return rank;
}

}  // namespace motes

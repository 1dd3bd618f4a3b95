#include "motes/extent.hpp"

#include <algorithm>

namespace motes {

Box extent_of(const Particles& particles, std::size_t samples) {
  Box box;
  const std::size_t count = std::min(samples, particles.size());
  if (count == 0) return box;
  std::vector<float> values(count);
  for (std::size_t axis = 0; axis < particles.dimensions(); ++axis) {
    for (std::size_t i = 0; i < count; ++i) {
      values[i] = particles[axis][(2 * i + 1) * particles.size() / (2 * count)];
    }
    const auto ranked = [&](std::size_t rank) {
      const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank);
      std::nth_element(values.begin(), place, values.end());
      return *place;
    };
    const float low = ranked(count / 16);
    const float high = ranked(count - 1 - count / 16);
    const float slack = (high - low) / 2;
    box.min[axis] = low;
    box.max[axis] = high;
    for (const float value : values) {
      if (value < low - slack || value > high + slack) continue;
      box.min[axis] = std::min(box.min[axis], value);
      box.max[axis] = std::max(box.max[axis], value);
    }
  }
  return box;
}

}  // namespace motes

#include "live/microphone.hpp"

#include <algorithm>

namespace motes {

SoundLevels Microphone::take_levels(double sensitivity) {
  const std::lock_guard lock(mutex_);
  sensitivity_ = sensitivity;
  were_taken_ = true;
  return levels_;
}

void Microphone::hear(std::span<const std::int16_t> samples) {
  std::vector<Loudness> measured;
  meter_.add(samples, measured);
  const std::lock_guard lock(mutex_);
  for (const Loudness& loudness : measured) {
    if (were_taken_) levels_ = {};
    were_taken_ = false;
    std::ranges::transform(levels_, follower_.next(loudness, sensitivity_), levels_.begin(),
                           [](auto a, auto b) { return std::max(a, b); });
  }
}

}  // namespace motes

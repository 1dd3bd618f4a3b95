#pragma once

#include <cstdint>
#include <vector>

namespace motes {

/// A decoded sound file.
struct Sound {
  static constexpr int rate = 48'000;  ///< Frames per second.
  static constexpr std::size_t channels = 2;

  std::vector<std::int16_t> samples{};  ///< Left and right in turn.

  std::size_t frames() const { return samples.size() / channels; }
  double seconds() const { return static_cast<double>(frames()) / rate; }
  /// Silence before the start and after the end.
  std::int16_t at(std::int64_t frame, std::size_t channel) const {
    const auto index = static_cast<std::size_t>(frame);
    return frame >= 0 && index < frames() ? samples[channels * index + channel] : std::int16_t{0};
  }
};

}  // namespace motes

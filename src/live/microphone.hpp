#pragma once

#include <mutex>

#include "live/audio_device.hpp"
#include "live/sound_analysis.hpp"

namespace motes {

/// Listens to a microphone or a line input. It keeps only the levels, and none of the sound.
class Microphone {
 public:
  /// An empty name stands for the system's default. Throws std::runtime_error with the cause.
  explicit Microphone(const std::string& name)
      : device_(AudioDevice::Direction::input, name,
                [this](std::span<std::int16_t> samples) { hear(samples); }) {}

  /// The highest levels since the last call, so that no beat falls between two pictures.
  SoundLevels take_levels(double sensitivity);
  bool works() const { return device_.works(); }

 private:
  void hear(std::span<const std::int16_t> samples);

  SpectrumMeter meter_;  ///< The device's thread alone uses it.
  std::mutex mutex_;
  LevelFollower follower_;
  double sensitivity_ = 1;
  SoundLevels levels_{};
  bool were_taken_ = true;
  AudioDevice device_;  ///< Last, since its thread uses the others.
};

}  // namespace motes

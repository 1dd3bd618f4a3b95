#include "live/playhead.hpp"

#include <algorithm>
#include <cmath>

namespace motes {
namespace {

/// Further from the scene than this many seconds, the sound jumps.
constexpr double max_lag = 0.15;
/// Nearer than that, it catches up by playing this much faster at most, which is 5 cents of pitch.
constexpr double max_correction = 0.003;
/// The scene's time comes with the jitter of the display, so the lag is averaged over many reports.
constexpr double lag_smoothing = 0.05;
constexpr double correction_per_second_of_lag = 0.2;
/// Outside these speeds, music is only noise.
constexpr double min_speed = 0.2;
constexpr double max_speed = 4;
constexpr double fade_frames = 240;

}  // namespace

void Playhead::follow(double seconds, double speed) {
  const std::lock_guard lock(mutex_);
  if (speed < min_speed || speed > max_speed) speed = 0;
  const double lag = seconds - frame_ / Sound::rate;
  if (speed_ == 0 || std::abs(lag) > max_lag * std::max(1.0, speed)) {
    frame_ = seconds * Sound::rate;
    lag_ = gain_ = 0;
  } else {
    lag_ += lag_smoothing * (lag - lag_);
  }
  speed_ = speed *
           (1 + std::clamp(correction_per_second_of_lag * lag_, -max_correction, max_correction));
}

void Playhead::loop() {
  const std::lock_guard lock(mutex_);
  loops_ = true;
  speed_ = 1;
}

double Playhead::seconds() const {
  const std::lock_guard lock(mutex_);
  return frame_ / Sound::rate;
}

void Playhead::fill(std::span<std::int16_t> samples) {
  const std::lock_guard lock(mutex_);
  std::ranges::fill(samples, std::int16_t{0});
  if (speed_ == 0) return;
  for (std::size_t i = 0; i + 1 < samples.size(); i += Sound::channels) {
    if (loops_ && frame_ >= static_cast<double>(sound_->frames())) frame_ = 0;
    const auto whole = static_cast<std::int64_t>(frame_);
    const double share = frame_ - static_cast<double>(whole);
    gain_ = std::min(1.0, gain_ + 1 / fade_frames);
    for (std::size_t channel = 0; channel < Sound::channels; ++channel) {
      samples[i + channel] = static_cast<std::int16_t>(
          gain_ * std::lerp(static_cast<double>(sound_->at(whole, channel)),
                            static_cast<double>(sound_->at(whole + 1, channel)), share));
    }
    frame_ += speed_;
  }
}

}  // namespace motes

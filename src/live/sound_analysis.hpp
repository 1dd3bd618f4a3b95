#pragma once

#include <memory>
#include <span>

#include "core/automation.hpp"
#include "core/sound.hpp"

/// From a sound to the five numbers that tracks hear. Takes record the result, so this may be
/// improved without changing any replay.
namespace motes {

inline constexpr Range sensitivity_limits{0.1, 10};

/// What one moment of a sound holds, as root mean squares in which a full-scale sine has 0.707.
struct Loudness {
  std::array<float, 4> bands{};  ///< All of it, and its bass, mid and treble.
  float onset = 0;               ///< Of what is new since the moment before.
};

/// Takes a sound piece by piece, and measures it `Soundtrack::levels_per_second` times a second.
class SpectrumMeter {
 public:
  /// How many frames each measurement looks at. It describes the time of the middle one.
  static constexpr std::size_t window_frames = 2048;

  SpectrumMeter();
  ~SpectrumMeter();

  /// Takes stereo samples at `Sound::rate`, and appends the measurements that they complete.
  void add(std::span<const std::int16_t> samples, std::vector<Loudness>& measured);

 private:
  struct Transform;

  Loudness measure();

  std::unique_ptr<Transform> transform_;
  std::vector<float> window_;  ///< The newest frames, in mono.
};

/// Scales each band to the loudest that it has been, so that any music fills the range, and finds
/// the beats.
class LevelFollower {
 public:
  /// For a live input, whose loudest moments are slowly forgotten.
  LevelFollower() = default;
  /// For a sound that is known as a whole.
  explicit LevelFollower(std::span<const Loudness> whole);

  SoundLevels next(const Loudness& loudness, double sensitivity);

 private:
  bool is_beat(const Loudness& loudness, float sensitivity);

  bool forgets_ = true;
  std::array<float, 4> peaks_{};
  std::array<float, sound_level_names.size()> levels_{};
  float onset_peak_ = 0;
  float last_onset_ = 0;
  std::uint64_t since_beat_ = Soundtrack::levels_per_second;
};

/// A sound file with its measurements.
struct MeasuredSound {
  explicit MeasuredSound(Sound decoded);

  /// What the tracks hear of it.
  std::shared_ptr<const Soundtrack> soundtrack(double sensitivity) const;

  std::shared_ptr<const Sound> sound;
  std::vector<Loudness> loudness;
};

}  // namespace motes

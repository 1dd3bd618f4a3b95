#pragma once

#include <array>
#include <limits>

#include "core/step_series.hpp"
#include "motes/scene.hpp"

namespace motes {

/// What the tracks can hear of a sound, in the order of `SoundLevels`.
inline constexpr std::array<const char*, 5> sound_level_names{"level", "bass", "mid", "treble",
                                                              "beat"};
/// From 0 to 255, for 0 to 1. Whole numbers replay the same on every machine.
using SoundLevels = std::array<std::uint8_t, sound_level_names.size()>;
inline constexpr float full_sound_level = 255;

/// The position of each MIDI controller, from 0 to 127.
using Controllers = std::array<std::uint8_t, 128>;
inline constexpr float full_controller = 127;

/// The camera's `view.` keys. A span of 0 fits the scene.
struct CameraPose {
  std::array<float, 3> center{};
  float span = 0;
  float yaw = 0;
  float pitch = 0;

  bool operator==(const CameraPose&) const = default;
};
using CameraPath = StepSeries<CameraPose>;

/// What came from outside during a take, step by step.
struct Signals {
  StepSeries<SoundLevels> sound{};
  StepSeries<Controllers> controllers{};
  CameraPath camera{};  ///< Empty if the camera was never moved.

  bool empty() const { return sound.empty() && controllers.empty() && camera.empty(); }
};

/// A track, and the steps of a take in which it drives its key. A track that is added, replaced or
/// removed during a performance must leave the past as it was.
struct TimedTrack {
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  Track track;
  std::uint64_t from = 0;
  std::uint64_t until = never;  ///< The first step that it no longer drives.

  bool drives(std::uint64_t step) const { return step >= from && step < until; }
  /// Whether it is one of the scene's tracks, and not one that has been replaced or removed.
  bool is_current() const { return until == never; }
  bool operator==(const TimedTrack&) const = default;
};
using TimedTracks = std::vector<TimedTrack>;

/// All that changes a take over time besides its commands and events. Like the look, it lies over
/// the whole timeline.
struct Automation {
  TimedTracks tracks{};
  Signals signals{};

  /// That of a scene which has just been started.
  static Automation of(const Scene& scene) {
    Automation automation;
    for (const Track& track : scene.tracks) automation.tracks.push_back({track});
    return automation;
  }
};

/// What the tracks hear of a sound file, from its start to its end.
struct Soundtrack {
  static constexpr std::uint64_t levels_per_second = 120;

  std::vector<SoundLevels> levels{};
};

}  // namespace motes

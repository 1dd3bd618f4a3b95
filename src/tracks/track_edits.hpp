#pragma once

#include "core/automation.hpp"

/// What the user does to the tracks of a take.
namespace motes {

/// New tracks for some keys. One with neither keyframes nor a formula removes its key's track.
struct TrackEdit {
  std::vector<Track> tracks;
  /// Whether the physics so far must stay as it was, as during a performance. Otherwise the edit
  /// applies to the whole take.
  bool from_now = false;
};

/// Those that a preset of the take holds.
std::vector<Track> current_tracks(const TimedTracks& tracks);

/// The take's tracks after an edit at the step `now`. A new track of keyframes leaves the physics
/// before its first keyframe alone.
TimedTracks edited_tracks(TimedTracks tracks, const TrackEdit& edit, const Params& params,
                          std::uint64_t now);

/// The tracks that put a keyframe at the step `now` for each of the values. Unless it `glides`
/// there, a value that had come to rest stays so until then, and the past remains as it was.
std::vector<Track> with_keyframes(std::span<const Track> tracks, std::span<const Change> values,
                                  std::uint64_t now, bool glides);

/// The first step from `first` to before `end` at which two sets of tracks may drive the physics
/// differently, or else `end`. Empty if they differ only in the look.
std::optional<std::uint64_t> first_difference(const TimedTracks& a, const TimedTracks& b,
                                              const Params& params, std::uint64_t first,
                                              std::uint64_t end);

}  // namespace motes

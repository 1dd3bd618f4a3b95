#include "tracks/track_edits.hpp"

#include <algorithm>

#include "core/key_path.hpp"
#include "motes/error.hpp"
#include "tracks/compiled_track.hpp"
#include "tracks/keyframes.hpp"

namespace motes {
namespace {

/// A key that this variant of the model lacks may have been physics in an earlier one.
bool drives_look(const Params& params, const std::string& key) {
  return find_value(params, key) != nullptr && is_look_path(params, key);
}

void replace_from(TimedTracks& tracks, const std::string& key, std::uint64_t now) {
  for (TimedTrack& timed : tracks) {
    if (timed.track.key == key) timed.until = std::min(timed.until, now);
  }
  std::erase_if(tracks, [](const TimedTrack& timed) { return timed.until <= timed.from; });
}

/// The first step at which the keyframes of two tracks may give different values.
std::uint64_t first_difference_of_keyframes(const Track& a, const Track& b) {
  if (a.keys == b.keys && a.ease == b.ease && a.loop == b.loop) return TimedTrack::never;
  if (a.keys.empty() || b.keys.empty() || a.keys.front().value != b.keys.front().value) return 0;
  const auto ease = [](const Track& track, std::size_t i) {
    const bool rests = i + 1 == track.keys.size() || track.keys[i].value == track.keys[i + 1].value;
    return rests ? Ease::hold : track.keys[i].ease.value_or(track.ease);
  };
  // After its last keyframe, a track either rests for good or starts over.
  const auto next_step = [](const Track& track, std::size_t i) {
    if (i + 1 < track.keys.size()) return track.keys[i + 1].step;
    return track.loop ? track.keys[i].step : TimedTrack::never;
  };
  if (a.keys.front().step != b.keys.front().step)
    return std::min(a.keys.front().step, b.keys.front().step);
  for (std::size_t i = 0;; ++i) {
    const bool next_is_same = i + 1 < std::min(a.keys.size(), b.keys.size()) &&
                              a.keys[i + 1].step == b.keys[i + 1].step &&
                              a.keys[i + 1].value == b.keys[i + 1].value;
    if (next_is_same && ease(a, i) == ease(b, i)) continue;
    if (ease(a, i) != Ease::hold || ease(b, i) != Ease::hold) return a.keys[i].step;
    return std::min(next_step(a, i), next_step(b, i));
  }
}

/// The first step that one of the tracks drives in a way that none of the others does.
std::uint64_t first_unmatched_step(const TimedTracks& tracks, const TimedTracks& others) {
  std::uint64_t earliest = TimedTrack::never;
  for (const TimedTrack& timed : tracks) {
    if (std::ranges::count(others, timed) > 0) continue;
    std::uint64_t matched_until = timed.from;
    for (const TimedTrack& other : others) {
      if (other.track.key != timed.track.key || other.track.formula != timed.track.formula ||
          other.track.colors != timed.track.colors || !other.drives(timed.from))
        continue;
      matched_until =
          std::max(timed.from,
                   std::min(other.until, first_difference_of_keyframes(timed.track, other.track)));
    }
    if (matched_until < timed.until) earliest = std::min(earliest, matched_until);
  }
  return earliest;
}

}  // namespace

std::vector<Track> current_tracks(const TimedTracks& tracks) {
  std::vector<Track> current;
  for (const TimedTrack& timed : tracks) {
    if (timed.is_current()) current.push_back(timed.track);
  }
  return current;
}

TimedTracks edited_tracks(TimedTracks tracks, const TrackEdit& edit, const Params& params,
                          std::uint64_t now) {
  for (const Track& track : edit.tracks) {
    const bool is_look = drives_look(params, track.key);
    const bool from_now = edit.from_now && !is_look;
    const auto old = std::ranges::find_if(tracks, [&](const TimedTrack& timed) {
      return timed.is_current() && timed.track.key == track.key;
    });
    std::uint64_t from = is_look || track.keys.empty() ? 0 : track.keys.front().step;
    if (old != tracks.end()) from = std::min(from, old->from);
    // Keyframes that are set beside an unchanged formula do not carry it into the past.
    if (old != tracks.end() && !track.formula.empty() && track.formula == old->track.formula)
      from = old->from;
    if (from_now) from = now;
    const bool removes = track.keys.empty() && track.formula.empty();
    const auto place = old - tracks.begin();
    replace_from(tracks, track.key, from);
    if (!removes)
      tracks.insert(tracks.begin() + std::min(place, std::ssize(tracks)), {track, from});
  }
  return tracks;
}

std::vector<Track> with_keyframes(std::span<const Track> tracks, std::span<const Change> values,
                                  std::uint64_t now, bool glides) {
  std::vector<Track> keyed;
  for (const Change& change : values) {
    const Track* old = find_track(tracks, change.key);
    Track& track = keyed.emplace_back(old != nullptr ? *old : Track{.key = change.key});
    if (!glides && !track.keys.empty() && track.keys.back().step < now)
      track.keys.back().ease = Ease::hold;
    const Keyframe* replaced = keyframe_at(track, now);
    put_keyframe(track, {now, change.value, replaced != nullptr ? replaced->ease : std::nullopt});
  }
  return keyed;
}

std::optional<std::uint64_t> first_difference(const TimedTracks& a, const TimedTracks& b,
                                              const Params& params, std::uint64_t first,
                                              std::uint64_t end) {
  const auto physics_of = [&](TimedTracks tracks) {
    std::erase_if(tracks,
                  [&](const TimedTrack& timed) { return drives_look(params, timed.track.key); });
    return tracks;
  };
  const TimedTracks before = physics_of(a);
  const TimedTracks after = physics_of(b);
  if (before == after) return std::nullopt;
  return std::clamp(
      std::min(first_unmatched_step(before, after), first_unmatched_step(after, before)), first,
      end);
}

}  // namespace motes

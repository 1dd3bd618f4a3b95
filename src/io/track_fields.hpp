#pragma once

#include "core/automation.hpp"
#include "io/archive.hpp"

/// Tracks and recorded signals as files hold them. The readers throw InputError.
namespace motes {

/// A preset's `tracks`. Whether they suit the scene is for `check_tracks` to say.
std::vector<Track> tracks_from(const Value& value);
/// Reads `--track`'s KEY=TRACK, where TRACK is a formula, a list of keys, or an object.
Track parse_track(std::string_view text);
/// Without those that an edit has left nothing to drive, so that the preset opens again.
Value tracks_value(const Scene& scene);

/// A snapshot's `automation`, whose signals are blocks of the archive.
Automation automation_from(const Value& value, const ArchiveReader& archive);
Value automation_value(const Automation& automation, ArchiveWriter& archive);

}  // namespace motes

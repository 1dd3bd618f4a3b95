#pragma once

#include "tracks/compiled_track.hpp"

namespace motes {

/// Says what a take's tracks do to a world's parameters at each step.
///
/// The world holds the driven values of its physics, just as if events had set them. Their own
/// values, the *bases*, are kept here, and are part of a moment. Tracks of the look never touch the
/// world: they are laid over each frame.
class TrackDriver {
 public:
  const Automation& automation() const { return automation_; }
  Signals& signals() { return automation_.signals; }
  void set_tracks(TimedTracks tracks);
  /// To be called whenever the tracks or the model's variant may have changed. A track that does
  /// not suit this variant rests.
  void compile_for(const Model& model);

  const std::vector<Change>& bases() const { return bases_; }
  void set_bases(std::vector<Change> bases) { bases_ = std::move(bases); }

  /// The changes to apply before the step from `step` is taken. They include the way back to its
  /// base for a key that is no longer driven.
  std::vector<Change> take_physics_changes(const Params& params, std::uint64_t step);
  /// Whether those changes can be more than numbers that are just stored.
  bool may_rebuild() const { return may_rebuild_; }

  /// An edit has turned `before` into `after`, and named the keys of `changes`. What it did to
  /// driven keys goes to their bases. Returns the changes that give them their driven values back.
  std::vector<Change> rebase(const Params& before, const Params& after,
                             std::span<const Change> changes);

  /// Sets the recorded camera and the driven look. Returns the changes that take them off again.
  std::vector<Change> lay_over(Params& params, std::uint64_t step) const;

  /// What the panels show of a driven key.
  struct Reading {
    std::string key;
    Value value;
    Value base;
  };
  std::vector<Reading> readings(const Params& params, std::uint64_t step) const;

  /// Whether any track's formula uses these.
  bool physics_hears_sound() const;
  bool reads_controllers() const;

 private:
  struct Entry {
    std::size_t index;  ///< Among the automation's tracks.
    CompiledTrack compiled;
  };

  bool drives(const Entry& entry, std::uint64_t step) const {
    return automation_.tracks[entry.index].drives(step);
  }

  Automation automation_;
  std::optional<Params> compiled_for_;  ///< Keeps the variant alive, so that its address is unique.
  std::vector<Entry> entries_;
  bool may_rebuild_ = false;
  std::vector<Change> bases_;
};

}  // namespace motes

// The side of History that edits the tracks, and records sound, controllers and the camera.
#include <algorithm>

#include "core/key_path.hpp"
#include "core/text.hpp"
#include "play/history.hpp"
#include "tracks/camera_path.hpp"

namespace motes {

void History::edit_tracks(const TrackEdit& edit, const std::string& label, Gesture gesture) {
  TrackEdit checked = edit;
  for (Track& track : checked.tracks) {
    if (!track.keys.empty() || !track.formula.empty())
      track = checked_track(track, simulation_.model(), world().params).track();
  }
  const TimedTracks& before = simulation_.automation().tracks;
  TimedTracks after = edited_tracks(before, checked, world().params, world().step);
  if (after == before) return;
  if (current_tracks(after).size() > max_tracks)
    throw InputError("there would be more than " + with_commas(max_tracks) + " tracks");
  const std::optional<std::uint64_t> changed_step = first_difference(
      before, after, world().params, timeline_.first_step(), timeline_.last_step());

  const UndoPoint* latest = undos_.next(UndoStack::Direction::undo);
  const bool continues = gesture != 0 && gesture == gesture_ && latest != nullptr &&
                         (latest->position || !changed_step);
  if (!continues) push_undo(changed_step ? undo_point(label) : look_point(label));
  simulation_.set_tracks(std::move(after));
  if (changed_step) run_again_from(*changed_step);
  gesture_ = gesture;
}

void History::set_keyframes(std::span<const Change> values, bool glides, Gesture gesture) {
  edit_tracks({with_keyframes(simulation_.scene().tracks, values, world().step, glides)}, "Key",
              gesture);
}

/// The commands stay, but the worlds after this step are others now. Checkpoints belong to entries,
/// so new entries leave the old checkpoints behind, where an undo finds them again.
void History::run_again_from(std::uint64_t step) {
  const std::size_t index = timeline_.entries_until(step) - 1;
  const std::shared_ptr<Entry> old = timeline_[index];
  timeline_.renew_from(index, step);
  checkpoints_.reassign_to(timeline_);
  checkpoints_.share(*old, timeline_[index], step);
  if (world().step <= step) return;
  applied_ = 0;  // The world is not on this timeline.
  seek(world().step);
}

void History::set_soundtrack(std::shared_ptr<const Soundtrack> soundtrack) {
  soundtrack_ = std::move(soundtrack);
  hear_soundtrack();
}

void History::hear_soundtrack() {
  const bool past_is_free =
      simulation_.automation().signals.sound.empty() && !simulation_.tracks().physics_hears_sound();
  hear_from(past_is_free ? timeline_.first_step() : timeline_.last_step());
}

void History::hear_from_start() {
  push_undo(undo_point("Sound"));
  hear_from(timeline_.first_step());
  if (simulation_.tracks().physics_hears_sound()) run_again_from(timeline_.first_step());
}

void History::hear_from(std::uint64_t first) {
  StepSeries<SoundLevels>& heard = simulation_.signals().sound;
  heard.set_from(first, {});
  if (!soundtrack_) return;
  const std::vector<SoundLevels>& levels = soundtrack_->levels;
  const auto rate = static_cast<std::uint64_t>(simulation_.model().info().steps_per_second);
  const auto index_at = [&](std::uint64_t step) {
    return step * Soundtrack::levels_per_second / rate;
  };
  std::uint64_t step = first;
  for (; index_at(step) < levels.size(); ++step) {
    // A step hears the loudest moment since the last, so that it misses no beat.
    SoundLevels loudest = levels[index_at(step)];
    for (std::uint64_t i = step == 0 ? 0 : index_at(step - 1) + 1; i < index_at(step); ++i) {
      std::ranges::transform(loudest, levels[i], loudest.begin(),
                             [](auto a, auto b) { return std::max(a, b); });
    }
    heard.set_from(step, loudest);
  }
  heard.append(step, {});  // Even after a silence, so that the series ends where the sound does.
}

void History::set_camera_path(CameraPath path, const std::string& label) {
  push_undo(undo_point(label));
  simulation_.signals().camera = std::move(path);
}

/// Inputs are stamped with the step that is about to be reached, so that a step's picture never
/// changes once it has been seen.
void History::record_inputs(bool replays) {
  Signals& signals = simulation_.signals();
  const std::uint64_t now = world().step;
  const bool starts = now == timeline_.first_step();
  if (inputs_.camera && (!replays || inputs_.replaces_camera)) {
    if (signals.camera.empty() || starts) {
      signals.camera.append(timeline_.first_step(),
                            starts ? *inputs_.camera : pose_of(world().params));
    }
    record_pose(signals.camera, now + 1, *inputs_.camera);
  }
  if (replays) return;
  const auto record_in = [&](auto& series, const auto& value) {
    series.set_from(starts ? now : now + 1, value);
    // After an undo, there may be checkpoints ahead, which had other inputs.
    checkpoints_.drop_after(now);
  };
  if (inputs_.sound) record_in(signals.sound, *inputs_.sound);
  if (inputs_.controllers) record_in(signals.controllers, *inputs_.controllers);
}

/// A change to the world has ended the recorded future.
void History::forget_inputs_after(std::uint64_t step) {
  Signals& signals = simulation_.signals();
  signals.controllers.erase_from(step + 1);
  signals.camera.erase_from(step + 1);
}

}  // namespace motes

// The side of Session that shows and edits what tracks drive.
#include "app/session/session.hpp"
#include "core/key_path.hpp"
#include "tracks/keyframes.hpp"

namespace motes {

/// A slider that is held shows its base, or it would run away under the pointer.
void Session::show_driven_values() {
  for (const TrackDriver::Reading& reading : status_.driven) {
    try {
      params_.set(reading.key,
                  adjusted_.contains(reading.key) ? undriven_value(reading.key) : reading.value);
    } catch (const InputError&) {
      continue;  // The simulation skips that value too, and says so.
    }
  }
}

Value Session::undriven_value(const std::string& path) const {
  const auto reading = std::ranges::find(status_.driven, path, &TrackDriver::Reading::key);
  if (reading == status_.driven.end()) return params_[path];
  const Track* track = find_track(scene().tracks, path);
  if (track == nullptr || track->keys.empty()) return reading->base;
  return keyed_value(*track, part_at(params_.declaration(path), path), frame_->step);
}

void Session::set(const std::vector<Change>& changes) {
  const Params before = params_;
  if (!attempt_edit(params_.table(), [&] { params_.set(changes); })) return;
  std::vector<Change> edits = changes;
  for (const Track& track : scene().tracks) {
    const Value* old = find_value(before, track.key);
    const Value* edited = find_value(params_, track.key);
    const auto touches_it = [&](const Change& each) {
      return lies_within(track.key, each.key) || lies_within(each.key, track.key);
    };
    if (old == nullptr || edited == nullptr || std::ranges::none_of(changes, touches_it)) continue;
    if (*edited != *old) adjusted_.insert(track.key);
    if (track.keys.empty() && *edited != *old) continue;
    if (*edited != *old) {
      std::erase_if(keyframes_, [&](const Change& each) { return each.key == track.key; });
      keyframes_.push_back({track.key, *edited});
    }
    std::erase_if(edits, [&](const Change& each) { return lies_within(each.key, track.key); });
    // An edit of a whole matrix must not make a cell's driven value its base.
    const auto reading = std::ranges::find(status_.driven, track.key, &TrackDriver::Reading::key);
    for (Change& edit : edits) {
      if (edit.key == key_of(track.key) && reading != status_.driven.end())
        edit.value =
            with_value_at(params_.declaration(edit.key), edit.value, track.key, reading->base);
    }
  }
  queue_edits(edits);
}

void Session::set_keyframes(std::vector<Change> values, std::function<void()> done) {
  flush_edits();
  player().post([values = std::move(values), gesture = gesture_](
                    History& history) { history.set_keyframes(values, true, gesture); },
                std::move(done));
}

void Session::edit_tracks(TrackEdit edit, const std::string& label) {
  flush_edits();
  player().post([edit = std::move(edit), label, gesture = gesture_](History& history) {
    history.edit_tracks(edit, label, gesture);
  });
}

}  // namespace motes

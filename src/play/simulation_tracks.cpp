// The side of Simulation that lets events and tracks change the parameters.
#include <algorithm>

#include "core/events.hpp"
#include "core/text.hpp"
#include "play/simulation.hpp"
#include "tracks/track_edits.hpp"

namespace motes {

void Simulation::set_automation(Automation automation) {
  tracks_.signals() = std::move(automation.signals);
  set_tracks(std::move(automation.tracks));
}

void Simulation::set_tracks(TimedTracks tracks) {
  tracks_.set_tracks(std::move(tracks));
  track_problem_.reset();
  set_scene(scene_);
}

std::shared_ptr<const Scene> Simulation::with_present_tracks(
    std::shared_ptr<const Scene> scene) const {
  std::vector<Track> tracks = current_tracks(automation().tracks);
  if (tracks == scene->tracks) return scene;
  const auto copy = std::make_shared<Scene>(*scene);
  copy->tracks = std::move(tracks);
  return copy;
}

void Simulation::store(std::span<const Change> changes) {
  if (tracks_.bases().empty()) return world_.params.set(changes);
  Params after = world_.params;
  after.set(changes);
  after.set(tracks_.rebase(world_.params, after, changes));
  world_.params = std::move(after);
}

/// A track has the last word, so the particles never adapt to a value that it would take back.
void Simulation::edit_under_tracks(EditedParams edit, std::span<const Change> named) {
  const std::vector<Change> bases = tracks_.bases();
  if (const auto way_back = tracks_.rebase(world_.params, edit.params, named); !way_back.empty()) {
    try {
      Params driven = edit.params;
      driven.set(way_back);
      edit.model->settle(driven, world_.seed);
      edit.params = std::move(driven);
    } catch (const InputError& error) {
      note_refusal(way_back.front(), error);
    }
  }
  try {
    if (edit_world(world_, model(), std::move(edit))) stepper_ = nullptr;
  } catch (...) {
    tracks_.set_bases(bases);
    throw;
  }
}

void Simulation::apply_events() {
  for (const Event& event : events_between(*scene_, world_.step, world_.step + 1)) {
    if (needs_only_storing(world_.params, event.changes)) {
      store(event.changes);
      continue;
    }
    pool_->run([&] {
      without_look([&] {
        EditedParams edit = edit_params(model(), world_.params, event.changes, world_.seed);
        if (backend_ == Backend::gpu && !preferred_device_)
          require_backend(options_, model(), edit.params);
        edit_under_tracks(std::move(edit), event.changes);
      });
    });
    update_backend();
  }
}

/// The tracks' values apply together, like those of one event. If the model refuses that, it gets
/// as many of them as it will take, and the show goes on.
void Simulation::apply_tracks() {
  const std::vector<Change> changes = tracks_.take_physics_changes(world_.params, world_.step);
  if (changes.empty()) return;
  const auto apply_some = [&](std::span<const Change> some) {
    try {
      drive(some);
      return true;
    } catch (const InputError& error) {
      if (some.size() == 1) note_refusal(some.front(), error);
      return false;
    }
  };
  if (apply_some(changes) || changes.size() == 1) return;
  for (const Change& change : changes) apply_some({&change, 1});
}

void Simulation::drive(std::span<const Change> changes) {
  if (needs_only_storing(world_.params, changes)) {
    for (const Change& change : changes) world_.params.set(change.key, change.value);
    return;
  }
  pool_->run([&] {
    without_look([&] {
      if (edit_world(world_, model(), edit_params(model(), world_.params, changes, world_.seed)))
        stepper_ = nullptr;
    });
  });
  update_backend();
}

void Simulation::note_refusal(const Change& change, const InputError& error) {
  if (track_problem_) return;
  track_problem_ = "at step " + std::to_string(world_.step) + ", the track " +
                   in_quotes(change.key) + " gives a value that cannot be used: " + error.what();
}

}  // namespace motes

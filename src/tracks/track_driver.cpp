#include "tracks/track_driver.hpp"

#include <algorithm>

#include "core/key_path.hpp"
#include "motes/error.hpp"
#include "tracks/camera_path.hpp"

namespace motes {

void TrackDriver::set_tracks(TimedTracks tracks) {
  if (tracks == automation_.tracks) return;
  automation_.tracks = std::move(tracks);
  compiled_for_.reset();
  entries_.clear();
}

void TrackDriver::compile_for(const Model& model) {
  if (compiled_for_ && &compiled_for_->table() == &model.info().params) return;
  const Params& params = compiled_for_.emplace(model.default_params());
  entries_.clear();
  for (std::size_t i = 0; i < automation_.tracks.size(); ++i) {
    try {
      entries_.push_back({i, {automation_.tracks[i].track, params, model.info().steps_per_second}});
    } catch (const InputError&) {
      continue;  // An edit of a rule has taken its key away, or changed what the key means.
    }
  }
  // A cell's track wins over that of its whole matrix.
  std::stable_partition(entries_.begin(), entries_.end(),
                        [](const Entry& entry) { return !is_path(entry.compiled.track().key); });
  may_rebuild_ = std::ranges::any_of(entries_, [](const Entry& entry) {
    return !entry.compiled.is_look() && !entry.compiled.param().read_every_step;
  });
}

std::vector<Change> TrackDriver::take_physics_changes(const Params& params, std::uint64_t step) {
  std::vector<Change> driven;
  std::vector<Change> bases;
  for (const Entry& entry : entries_) {
    if (entry.compiled.is_look() || !drives(entry, step)) continue;
    const std::string& key = entry.compiled.track().key;
    const Value* present = find_value(params, key);
    if (present == nullptr) continue;
    const auto known = std::ranges::find(bases_, key, &Change::key);
    bases.push_back({key, known != bases_.end() ? known->value : *present});
    Value value = entry.compiled.value_at(step, bases.back().value, automation_.signals);
    const auto overwrites_it = [&](const Change& each) { return lies_within(key, each.key); };
    if (value != *present || std::ranges::any_of(driven, overwrites_it))
      driven.push_back({key, std::move(value)});
  }
  for (Change& old : bases_) {
    if (std::ranges::count(bases, old.key, &Change::key) == 0 &&
        find_value(params, old.key) != nullptr)
      driven.insert(driven.begin(), std::move(old));
  }
  bases_ = std::move(bases);
  return driven;
}

std::vector<Change> TrackDriver::rebase(const Params& before, const Params& after,
                                        std::span<const Change> changes) {
  std::vector<Change> way_back;
  for (Change& base : bases_) {
    const Value* driven = find_value(before, base.key);
    const Value* edited = find_value(after, base.key);
    if (driven == nullptr || edited == nullptr) continue;
    // In another variant of the model, the key may have other limits or even another kind.
    if (&before.table() != &after.table()) {
      base.value = *edited;
      continue;
    }
    if (*edited != *driven) way_back.push_back({base.key, *driven});
    if (*edited != *driven || std::ranges::count(changes, base.key, &Change::key) > 0)
      base.value = *edited;
  }
  return way_back;
}

std::vector<Change> TrackDriver::lay_over(Params& params, std::uint64_t step) const {
  std::vector<Change> hidden;
  const auto lay = [&](const std::string& key, const Value& value) {
    Change own{key, params[key]};
    try {
      params.set(key, value);
    } catch (const InputError&) {
      return;  // A model may have given the camera's keys limits of its own.
    }
    hidden.insert(hidden.begin(), std::move(own));
  };
  if (const CameraPath& path = automation_.signals.camera; !path.empty()) {
    for (const Change& change : changes_for(pose_at(path, step), params))
      lay(change.key, change.value);
  }
  for (const Entry& entry : entries_) {
    if (!entry.compiled.is_look() || !drives(entry, step)) continue;
    const std::string& key = entry.compiled.track().key;
    if (const Value* base = find_value(params, key))
      lay(key, entry.compiled.value_at(step, *base, automation_.signals));
  }
  return hidden;
}

std::vector<TrackDriver::Reading> TrackDriver::readings(const Params& params,
                                                        std::uint64_t step) const {
  std::vector<Reading> readings;
  for (const Entry& entry : entries_) {
    const std::string& key = entry.compiled.track().key;
    const Value* base = drives(entry, step) ? find_value(params, key) : nullptr;
    if (base == nullptr) continue;
    if (const auto known = std::ranges::find(bases_, key, &Change::key); known != bases_.end())
      base = &known->value;
    readings.push_back({key, entry.compiled.value_at(step, *base, automation_.signals), *base});
  }
  return readings;
}

bool TrackDriver::physics_hears_sound() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) {
    return !entry.compiled.is_look() && entry.compiled.hears_sound();
  });
}

bool TrackDriver::reads_controllers() const {
  return std::ranges::any_of(entries_,
                             [](const Entry& entry) { return entry.compiled.reads_controllers(); });
}

}  // namespace motes

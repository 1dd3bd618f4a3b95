#include "core/edit.hpp"

#include <algorithm>
#include <utility>

#include "core/about.hpp"
#include "core/key_path.hpp"
#include "core/memory.hpp"
#include "core/param_math.hpp"

namespace motes {
namespace {

bool selects_model(const Params& params, const Change& change) {
  return params.has(change.key) && params.declaration(change.key).selects_model;
}

/// Applies changes of whole keys, with those that the model says they entail.
void apply_revised(EditedParams& edit, std::vector<Change> changes, std::uint64_t seed) {
  changes = edit.model->revise(edit.params, std::move(changes), seed);
  edit.params.set(changes);
  edit.changes.insert(edit.changes.end(), changes.begin(), changes.end());
}

/// Paths reach into the settled values, since a matrix that is left to the seed has no cells yet.
std::vector<Change> as_whole_keys(const EditedParams& edit, std::span<const Change> paths,
                                  std::uint64_t seed) {
  Params settled = edit.params;
  edit.model->settle(settled, seed);
  settled.set(paths);
  std::vector<Change> changes;
  for (const Change& path : paths) {
    const std::string key(key_of(path.key));
    std::erase_if(changes, [&](const Change& earlier) { return earlier.key == key; });
    changes.push_back({key, settled[key]});
  }
  return changes;
}

/// The world's particles in the columns of another variant. Ids and the order of the rows stay.
Particles carried_columns(const World& world, const Model& from, const Model& to,
                          const Params& params) {
  const Particles& old = world.particles.read();
  const ModelInfo& info = to.info();
  Particles carried(info.dimensions, info.columns);
  carried.resize(old.size());
  std::ranges::copy(old.ids(), carried.ids().begin());
  std::vector<std::size_t> new_columns;
  for (std::size_t column = 0; column < info.columns.size(); ++column) {
    if (const auto source = from.column(info.columns[column].name)) {
      std::ranges::copy(old[*source], carried[column].begin());
    } else {
      new_columns.push_back(column);
    }
  }
  if (new_columns.empty()) return carried;

  Scene fresh(to);
  fresh.seed = world.seed;
  fresh.params = params;
  fresh.particles = std::make_shared<ParticleTable>(ParticleTable{.rows = old.size()});
  const World start = fresh.start();
  const std::vector<std::uint32_t> rows = old.rows_by_id();
  for (const std::size_t column : new_columns) {
    for (std::size_t rank = 0; rank < rows.size(); ++rank)
      carried[column][rows[rank]] = start.particles.read()[column][rank];
  }
  return carried;
}

}  // namespace

Params carried_over(const Params& params, const Model& variant) {
  Params carried = variant.default_params();
  for (const Param& param : carried.table()) {
    if (!params.has(param.key)) continue;
    // A default that has changed was just edited in the model's own text, which then wins.
    if (params.declaration(param.key).initial != param.initial) continue;
    try {
      carried.set(param.key, params[param.key]);
    } catch (const InputError&) {
      continue;  // The key now means something else, so it starts from its default.
    }
  }
  return carried;
}

EditedParams select_model(const Model& model, const Params& params,
                          std::span<const Change> changes) {
  EditedParams edit{&model, params, {}};
  std::ranges::copy_if(changes, std::back_inserter(edit.changes),
                       [&](const Change& change) { return selects_model(params, change); });
  if (edit.changes.empty()) return edit;
  edit.params.set(edit.changes);
  // A variant may bring its own default for another of these keys, which the edit then overrides.
  for (int round = 0; round < 2; ++round) {
    const std::shared_ptr<const Model> variant = edit.model->variant_for(edit.params);
    if (!variant) break;
    edit.model = variant.get();
    edit.params = carried_over(edit.params, *variant);
    edit.params.set(edit.changes);
  }
  return edit;
}

EditedParams edit_params(const Model& model, const Params& params, std::span<const Change> changes,
                         std::uint64_t seed) {
  EditedParams edit = select_model(model, params, changes);
  std::vector<Change> whole_keys;
  std::vector<Change> paths;
  for (const Change& change : changes) {
    if (!selects_model(params, change))
      (is_path(change.key) ? paths : whole_keys).push_back(change);
  }
  if (paths.empty() || !whole_keys.empty()) apply_revised(edit, std::move(whole_keys), seed);
  if (!paths.empty()) apply_revised(edit, as_whole_keys(edit, paths, seed), seed);
  return edit;
}

std::vector<Change> completed_edit(const Scene& scene, std::vector<Change> changes) {
  // The model is shown only the keys that it declares; the others are paths, or a variant's.
  const auto others =
      std::stable_partition(changes.begin(), changes.end(),
                            [&](const Change& each) { return scene.params.has(each.key); });
  std::vector<Change> completed =
      scene.model->complete_edit(scene.params, {changes.begin(), others});
  completed.insert(completed.end(), others, changes.end());
  return completed;
}

EditedScene edit_scene(const Scene& scene, std::span<const Change> changes) {
  EditedParams edit = edit_params(*scene.model, scene.params, changes, scene.seed);
  Scene after = scene;
  after.model = edit.model;
  after.params = std::move(edit.params);
  Params settled = after.settled_params();
  check_events(after, settled);

  const auto shapes_start = [&](const Change& change) {
    return after.params.declaration(change.key).restarts;
  };
  const bool start_changed =
      std::ranges::any_of(after.params.changes_since(scene.params), shapes_start) ||
      after.model->info().dimensions != scene.model->info().dimensions;
  // Particles from a file would undo the edit at the next restart, or not fit the new columns.
  if (start_changed || after.model != scene.model ||
      count_in(after.params) != count_in(scene.params))
    after.particles = nullptr;
  const bool restarts = start_changed || std::ranges::any_of(edit.changes, shapes_start);
  return {std::move(after), std::move(settled), std::move(edit.changes), restarts};
}

Scene edited(const Scene& scene, std::vector<Change> changes) {
  return edit_scene(scene, completed_edit(scene, std::move(changes))).scene;
}

void check_events(const Scene& scene, Params settled) {
  for (const Event& event : scene.events) {
    about("the event at step " + std::to_string(event.step), [&] {
      for (const Change& change : event.changes) {
        if (selects_model(settled, change))
          throw InputError(change.key + " changes the model itself, which an event cannot do");
      }
      if (needs_only_storing(settled, event.changes)) return settled.set(event.changes);
      settled = edit_params(*scene.model, settled, event.changes, scene.seed).params;
      scene.model->settle(settled, scene.seed);
    });
  }
}

bool needs_only_storing(const Params& params, std::span<const Change> changes) {
  return std::ranges::all_of(changes, [&](const Change& change) {
    return params.has(change.key) && params.declaration(change.key).read_every_step;
  });
}

bool changes_non_view_key(const Params& params, std::span<const Change> changes) {
  return std::ranges::any_of(
      changes, [&](const Change& change) { return !params.declaration(change.key).is_view(); });
}

bool edit_world(World& world, const Model& model, EditedParams edit) {
  edit.model->settle(edit.params, world.seed);
  check_memory(*edit.model, count_in(edit.params));
  if (edit.model != &model)
    world.particles = ParticleStore(carried_columns(world, model, *edit.model, edit.params));
  const Params before = std::exchange(world.params, std::move(edit.params));
  if (!changes_non_view_key(world.params, edit.changes)) return false;
  edit.model->adapt(world, before);
  return true;
}

}  // namespace motes

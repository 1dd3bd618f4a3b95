#pragma once

#include <span>
#include <vector>

#include "motes/scene.hpp"

/// The one way in which parameters are edited, whether by a slider, `--set`, an event or a sweep.
/// (A tool is part of its model, and keeps the parameters and particles consistent by itself.)
/// Everything here throws InputError, and changes nothing, if the edit is not allowed.
///
/// Recordings store edits as they were made and run them through here again, so what an existing
/// edit does is part of the file format.
namespace motes {

/// Parameters after an edit, before they are settled.
struct EditedParams {
  const Model* model;  ///< Another variant if the edit selects one. `params` keeps it alive.
  Params params;
  std::vector<Change> changes;  ///< By whole keys, with those that the edit entails.
};

/// Keys that select the model apply first, then other whole keys, and paths last, so that one edit
/// can add a species and set its row of the matrix.
EditedParams edit_params(const Model& model, const Params& params, std::span<const Change> changes,
                         std::uint64_t seed);

/// Only the first of those stages: the variant that the changes select, with the values carried
/// over.
EditedParams select_model(const Model& model, const Params& params,
                          std::span<const Change> changes);

/// A user's new edit with whatever the model adds to it. This is what gets recorded.
std::vector<Change> completed_edit(const Scene& scene, std::vector<Change> changes);

struct EditedScene {
  Scene scene;
  Params settled;               ///< The scene's settled parameters.
  std::vector<Change> changes;  ///< By whole keys, with those that the edit entails.
  bool restarts;                ///< Whether a running world must go back to step 0.
};

/// Also checks that the scene's events still apply.
EditedScene edit_scene(const Scene& scene, std::span<const Change> changes);

/// The scene as if the user had made this edit before its first step.
Scene edited(const Scene& scene, std::vector<Change> changes);

/// Throws unless each event can be applied in turn to the settled parameters.
void check_events(const Scene& scene, Params settled);

/// Whether storing the values is all that the edit takes; see `Param::read_every_step`.
bool needs_only_storing(const Params& params, std::span<const Change> changes);

/// Whether any of the changes is to a key outside "view.".
bool changes_non_view_key(const Params& params, std::span<const Change> changes);

/// The values of `params` in the table of another variant of their model.
Params carried_over(const Params& params, const Model& variant);

/// Gives a world of `model` the parameters of an edit, and has its particles follow. Returns
/// whether the physics changed, in which case the world needs a new stepper.
bool edit_world(World& world, const Model& model, EditedParams edit);

}  // namespace motes

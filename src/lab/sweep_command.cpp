#include "lab/sweep_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/folders.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"
#include "lab/figure.hpp"
#include "motes/error.hpp"
#include "platform/terminal.hpp"

namespace motes {
namespace {

/// More settings than this are easier to read in a file.
constexpr std::size_t max_settings_bytes = 300;

/// The preset without all that has no effect on the measures.
Value physics_of(const Scene& scene) {
  constexpr std::array descriptive{"name", "description", "tags", "notes", "pinned", "view"};
  Params params = scene.settled_params();
  for (const Param& param : params.table()) {
    if (param.appearance) params.set(param.key, param.initial);
  }
  Value::Record fields = preset_value(scene, params).record();
  std::erase_if(
      fields, [&](const auto& field) { return std::ranges::count(descriptive, field.first) > 0; });
  return fields;
}

std::optional<NamedScene> as_edit_of(const std::string& name, Scene base, const Scene& scene) {
  if (scene.particles || base.model->info().name != scene.model->info().name) return std::nullopt;
  std::vector<std::string> arguments{name};
  if (base.seed != scene.seed)
    arguments.insert(arguments.end(), {"--seed", std::to_string(scene.seed)});
  base.seed = scene.seed;
  std::vector<Change> settings;
  for (const Change& change : scene.settled_params().changes_since(base.settled_params())) {
    if (scene.params.declaration(change.key).is_look()) continue;
    arguments.insert(arguments.end(), {"--set", change.key + "=" + compact_json(change.value)});
    settings.push_back(change);
  }
  if (joined(arguments).size() > max_settings_bytes) return std::nullopt;
  try {
    // An edit may entail others, so only trying it shows where it leads.
    Scene reached = edited(base, settings);
    if (physics_of(reached) != physics_of(scene)) return std::nullopt;
    return NamedScene{std::move(reached), arguments};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

NamedScene as_file(const Scene& scene, const Path& folder) {
  const std::uint64_t start = scene.particles ? scene.start().particles.read().hash() : 0;
  const std::uint64_t digest = std::hash<std::string>()(preset_text(scene)) ^ start;
  const Path file =
      folder / fmt::format("{}-{:08x}{}", file_stem_for(figure_title(scene)), digest & 0xFFFF'FFFFU,
                           scene.particles ? snapshot_ending : preset_ending);
  make_folder(folder);
  write_document(file, scene);
  // A file fixes what the scene leaves to the seed, such as a random matrix.
  return {read_document(file).scene, {file.string()}};
}

}  // namespace

NamedScene name_for_command_line(const Scene& scene, const Path& folder) {
  for (const auto& [key, preset] : built_in_presets()) {
    if (preset.name != scene.name) continue;
    if (auto named = as_edit_of(key, preset, scene)) return std::move(*named);
  }
  const std::string& model = scene.model->info().name;
  if (auto named = as_edit_of(model, open_scene(model), scene)) return std::move(*named);
  return as_file(scene, folder);
}

std::string sweep_command(const Experiment& experiment, std::vector<std::string> scene_arguments,
                          Neighbors neighbors) {
  std::vector<std::string> words = std::move(scene_arguments);
  const auto add = [&](const char* option, const std::string& value) {
    words.insert(words.end(), {option, value});
  };
  for (const Experiment::Axis& axis : experiment.axes) {
    add("--vary", fmt::format("{}={}:{}:{}{}", axis.key, plain_text(axis.values.front()),
                              plain_text(axis.values.back()), axis.values.size(),
                              axis.logarithmic ? ":log" : ""));
  }
  add("--repeats", std::to_string(experiment.repeats));
  add("--steps", std::to_string(experiment.steps));
  if (experiment.averaging) {
    add("--burn-in", std::to_string(experiment.averaging->burn_in));
    add("--every", std::to_string(experiment.averaging->every));
  }
  if (neighbors != Neighbors::automatic) add("--neighbors", name_of(neighbors));
  add("--label", experiment.scene.model->info().measures.at(experiment.plotted_measure).key);
  words.emplace_back("--no-pictures");
  add("--out", file_stem_for(figure_title(experiment.scene) + " " + experiment.axes.front().key));
  std::string command = "motes sweep";
  for (const std::string& word : words) command += " " + shell_word(word);
  return command;
}

}  // namespace motes

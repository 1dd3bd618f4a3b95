#include "cli/arguments.hpp"

#include "cli/console.hpp"
#include "core/text.hpp"
#include "io/fields.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"

namespace motes {

double number_from(const std::string& option, const std::string& text, Range limits, Kind kind) {
  const auto number = parse_number(text);
  return Param{.key = option, .kind = kind, .limits = limits}
      .validated(number ? Value(*number) : Value(text))
      .number();
}

std::uint64_t whole_from(const std::string& option, const std::string& text, std::uint64_t least,
                         std::uint64_t most) {
  const Range limits{static_cast<double>(least), static_cast<double>(most)};
  return static_cast<std::uint64_t>(number_from(option, text, limits, Kind::integer));
}

EngineOptions engine_from(const EngineArguments& arguments) {
  EngineOptions engine;
  if (arguments.backend)
    engine.backend =
        static_cast<Backend>(choice_among("--backend", *arguments.backend, backend_names));
  if (arguments.neighbors)
    engine.neighbors =
        static_cast<Neighbors>(choice_among("--neighbors", *arguments.neighbors, neighbors_names));
  if (arguments.threads)
    engine.threads = static_cast<int>(whole_from("--threads", *arguments.threads, 1, 1024));
  if (arguments.simd) engine.simd = *arguments.simd;
  return engine;
}

Document document_from(const std::string& name) {
  Document document = open_document(name.empty() ? default_scene : name);
  for (const std::string& note : document.notes)
    complain(std::string("note: ").append(name).append(": ").append(note));
  return document;
}

std::vector<Change> settings_from(const SceneArguments& arguments, const Params& params) {
  std::vector<Change> changes;
  for (const std::string& setting : arguments.settings)
    changes.push_back(about("--set", [&] { return parse_setting(setting, params); }));
  return changes;
}

Scene scene_from(Scene scene, const SceneArguments& arguments) {
  if (arguments.seed) scene.seed = whole_from("--seed", *arguments.seed, 0);
  const std::vector<Change> changes = settings_from(arguments, scene.params);
  return about("--set", [&] { return edited(scene, changes); });
}

Scene edited(Scene scene, const std::vector<Change>& changes) {
  const Params before = scene.params;
  scene.params.set(scene.model->revise(scene.params, changes, scene.seed));
  scene.check();
  for (const Change& change : scene.params.changes_since(before)) {
    if (change.key == "count" || before.declaration(change.key).restarts) scene.particles = nullptr;
  }
  return scene;
}

}  // namespace motes

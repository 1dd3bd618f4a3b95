#include "io/scenes.hpp"

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "io/preset.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

std::string key_of(const EmbeddedFile& file) {
  return std::string(file.name.substr(0, file.name.rfind('.')));
}

}  // namespace

std::vector<BuiltInPreset> built_in_presets() {
  std::vector<BuiltInPreset> presets;
  for (const Model* model : all_models()) {
    for (const EmbeddedFile& file : embedded_presets()) {
      if (file.name.starts_with(model->info().name + "/"))
        presets.push_back({key_of(file), parse_preset(file.content)});
    }
  }
  return presets;
}

Scene read_scene(const Path& path) {
  return about(path.string(), [&] { return parse_preset(read_file(path, most_preset_bytes)); });
}

Scene open_scene(const std::string& name) {
  std::vector<std::string> known;
  for (const EmbeddedFile& file : embedded_presets()) {
    if (key_of(file) == lowercase(name)) return parse_preset(file.content);
    known.push_back(key_of(file));
  }
  if (const Model* model = find_model(name)) return Scene(*model);
  std::error_code ignored;
  if (std::filesystem::exists(name, ignored) || Path(name).has_extension()) return read_scene(name);
  for (const Model* model : all_models()) known.push_back(model->info().name);
  throw InputError(unknown("preset, model or file", name, known) + " See `motes list`.");
}

void check_scene_ending(const Path& path, const Model& /*model*/) {
  if (ending_of(path) != ".json")
    throw InputError(path.string() + ": a preset's name must end in .json");
}

std::vector<std::string> write_scene(const Path& path, const Scene& scene) {
  check_scene_ending(path, *scene.model);
  write_file(path, preset_text(scene));
  return {};
}

}  // namespace motes

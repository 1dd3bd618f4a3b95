#include "io/scenes.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "io/preset.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

std::string key_of(const EmbeddedFile& file) {
  return std::string(file.name.substr(0, file.name.rfind('.')));
}

const FileFormat* format_for(const Path& path, const Model& model) {
  for (const FileFormat& format : model.info().formats) {
    if (format.ending == ending_of(path)) return &format;
  }
  return nullptr;
}

Scene parse_scene(const Path& path, std::string_view bytes) {
  for (const Model* model : all_models()) {
    const FileFormat* format = format_for(path, *model);
    if (format == nullptr) continue;
    Scene scene(*model);
    scene.name = path.stem().string();
    scene.params.set(format->read(bytes));
    scene.check();
    return scene;
  }
  return parse_preset(bytes);
}

}  // namespace

std::vector<BuiltInPreset> built_in_presets() {
  std::vector<BuiltInPreset> presets;
  for (const Model* model : all_models()) {
    const auto first = static_cast<std::ptrdiff_t>(presets.size());
    for (const EmbeddedFile& file : embedded_presets()) {
      if (file.name.starts_with(model->info().name + "/"))
        presets.push_back({key_of(file), parse_preset(file.content)});
    }
    std::sort(presets.begin() + first, presets.end(),
              [](const auto& a, const auto& b) { return a.key < b.key; });
  }
  return presets;
}

Scene read_scene(const Path& path) {
  return about(path.string(),
               [&] { return parse_scene(path, read_file(path, most_preset_bytes)); });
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

std::vector<std::string> scene_endings(const Model& model) {
  std::vector<std::string> endings{preset_ending};
  for (const FileFormat& format : model.info().formats) endings.push_back(format.ending);
  return endings;
}

void check_scene_ending(const Path& path, const Model& model) {
  if (ending_of(path) != preset_ending && format_for(path, model) == nullptr) {
    throw InputError(path.string() + ": a " + model.info().name + " scene's file must end in " +
                     joined(scene_endings(model), " or "));
  }
}

std::vector<std::string> write_scene(const Path& path, const Scene& scene) {
  check_scene_ending(path, *scene.model);
  const FileFormat* format = format_for(path, *scene.model);
  std::vector<std::string> warnings;
  write_file(path, format != nullptr ? format->write(scene.settled_params(), warnings)
                                     : preset_text(scene));
  for (std::string& warning : warnings) warning.insert(0, path.string() + ": ");
  return warnings;
}

}  // namespace motes

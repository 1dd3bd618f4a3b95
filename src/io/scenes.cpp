#include "io/scenes.hpp"

#include <algorithm>
#include <array>

#include "core/edit.hpp"
#include "core/embedded.hpp"
#include "core/text.hpp"
#include "io/archive.hpp"
#include "io/imports/imports.hpp"
#include "io/json.hpp"
#include "io/particle_csv.hpp"
#include "io/picture.hpp"
#include "io/preset.hpp"
#include "io/printed_rows.hpp"
#include "io/screenshot.hpp"
#include "io/snapshot.hpp"
#include "models/registry.hpp"
#include "motes/engine.hpp"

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

std::size_t size_limit_for(std::string_view start) {
  constexpr std::size_t max_compressed_bytes = std::size_t{4096} << 20U;
  return is_archive(start) || is_png(start) || imports::is_zip(start) ? max_compressed_bytes
                                                                      : max_preset_bytes;
}

/// Other programs' saves hold no name, so the file's name is used.
Document named_after(const Path& file, Document document) {
  if (document.scene.name.empty()) document.scene.name = file.stem().string();
  return document;
}

[[noreturn]] void refuse_as_unknown_format(const std::string& cause) {
  throw InputError(
      "Not a Motes preset: " + cause +
      ". Motes opens its own presets (.json), rules (.rule), snapshots (.motes) and screenshots "
      "(.png), floor plans (.wkt), a square of numbers, and the saves of particle-life-app, "
      "Sandbox "
      "Science and hunar4321's particle life");
}

void refuse_binary(std::string_view bytes) {
  if (bytes.find('\0') == std::string_view::npos) return;
  if (is_picture(bytes))
    throw InputError("is a picture, not a scene; name a scene, and give the picture with --shape");
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) require_text(bytes);
  refuse_as_unknown_format("it is binary, or UTF-16 text");
}

/// Braces may also hold a matrix, as C writes it.
bool is_json_object(std::string_view content) {
  const std::string code = without_comments(content);
  const std::string_view rest = trimmed(code);
  return rest.starts_with('{') && trimmed(rest.substr(1)).find_first_of("{[+-.0123456789") != 0;
}

Document parse_json_scene(std::string_view text) {
  const Value json = parse_json(text);
  if (imports::is_sandbox_preset(json)) return imports::sandbox_preset(json);
  if (!json.is_record())
    refuse_as_unknown_format("it is " + described(json) + ", but must be an object in braces");
  const std::array<std::string, 1> model_key{"model"};
  const auto names_model = [&](const auto& field) {
    return field.first.size() <= model_key[0].size() + 2 &&
           !nearest(field.first, model_key).empty();
  };
  // A file of a later format may name its model in another way, and gets its own message.
  const Value* format = json.find("format");
  const bool is_later = format != nullptr && format->is_number() && format->number() > 1;
  if (!is_later && std::none_of(json.record().begin(), json.record().end(), names_model))
    refuse_as_unknown_format(R"(it has no "model" key, such as "model": "lar")");
  return preset_from(json);
}

Document parse_matrix_scene(std::string_view text) {
  if (is_particle_table(text)) {
    throw InputError(
        "is a table of particles, not a scene; name a scene, and give the table with --particles");
  }
  try {
    return imports::mohr_matrix(text);
  } catch (const InputError& error) {
    const std::string lines = "\n" + std::string(text);
    for (const char* statement : {"\nset ", "\nslider ", "\nstate ", "\nvel "}) {
      if (lines.find(statement) != std::string::npos)
        throw InputError("looks like a rule, but a rule's file name must end in .rule");
    }
    refuse_as_unknown_format(std::string("as a matrix, ") + error.what());
  }
}

/// Text that was copied from a chat or a README often has Markdown's code fence around it.
std::string_view without_fence(std::string_view text) {
  constexpr std::string_view fence = "```";
  std::string_view inside = trimmed(text);
  if (!inside.starts_with(fence) || inside.find('\n') == std::string_view::npos) return text;
  inside.remove_prefix(inside.find('\n'));
  return inside.substr(0, inside.find(fence));
}

Document parse_text(const Path& name, std::string_view file) {
  refuse_binary(file);
  const std::string_view text = without_fence(file);
  const std::string_view content = trimmed(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  const bool may_be_rows = content.starts_with('[') &&
                           content.find('{') == std::string_view::npos &&
                           content.find_first_of("0123456789") != std::string_view::npos;
  if (content.empty() || is_json_object(content) ||
      (ending_of(name) == preset_ending && !may_be_rows))
    return parse_json_scene(text);
  return named_after(name, imports::is_hunar_model(content) ? imports::hunar_model(text)
                                                            : parse_matrix_scene(text));
}

/// As `size_limit_for`, but a video or the like is refused as an unknown format, and not as too
/// large.
std::size_t size_limit_for_file(const Path& path, std::string_view start) {
  const std::size_t limit = size_limit_for(start);
  const std::vector<std::string> endings = readable_endings();
  const std::string ending = ending_of(path);
  if (limit == max_preset_bytes &&
      (ending.empty() || std::count(endings.begin(), endings.end(), ending) == 0))
    refuse_binary(start.substr(0, 64));
  return limit;
}

Scene scene_in_format(const Model& model, const FileFormat& format, std::string_view bytes) {
  const std::vector<Change> values = format.read(bytes);
  const EditedParams selected = select_model(model, model.default_params(), values);
  Scene scene(*selected.model);
  scene.params.set(values);
  // A file that makes a variant of the model also describes it.
  if (selected.model != &model) {
    const ModelInfo& info = selected.model->info();
    scene.description = info.summary;
    scene.notes = info.notes;
    scene.tags = info.tags;
    scene.pinned = info.pinned;
  }
  scene.check();
  return scene;
}

/// One that is not JSON has no name but its file's, which becomes "Lorenz" for "rule/lorenz.rule".
Scene built_in_scene(const EmbeddedFile& file) {
  if (ending_of(file.name) == preset_ending) return parse_preset(file.content);
  Scene scene = parse_document(file.name, file.content).scene;
  scene.name[0] = static_cast<char>(std::toupper(scene.name[0]));
  return scene;
}

}  // namespace

std::vector<BuiltInPreset> built_in_presets() {
  std::vector<BuiltInPreset> presets;
  for (const Model* model : all_models()) {
    const auto first = static_cast<std::ptrdiff_t>(presets.size());
    for (const EmbeddedFile& file : embedded_presets()) {
      if (file.name.starts_with(model->info().name + "/"))
        presets.push_back({key_of(file), built_in_scene(file)});
    }
    std::sort(presets.begin() + first, presets.end(),
              [](const auto& a, const auto& b) { return a.key < b.key; });
  }
  return presets;
}

Scene showcase_of(const Model& model) {
  const ModelInfo& info = model.info();
  return info.showcase.empty() ? Scene(model) : open_scene(info.name + "/" + info.showcase);
}

Document parse_document(const Path& name, std::string_view bytes) {
  for (const Model* model : all_models()) {
    if (const FileFormat* format = format_for(name, *model))
      return named_after(name, scene_in_format(*model, *format, bytes));
  }
  const std::string ending = ending_of(name);
  if (is_archive(bytes)) return parse_snapshot(bytes);
  if (is_png(bytes)) return parse_screenshot(bytes);
  if (imports::is_zip(bytes) || ending == ".zip")
    return named_after(name, imports::mohr_zip(bytes));
  if (ending == snapshot_ending) return parse_snapshot(bytes);
  return ending == ".png" ? parse_screenshot(bytes) : parse_text(name, bytes);
}

Document read_document(const Path& path) {
  return about(path.string(), [&] {
    const auto limit = [&](std::string_view start) { return size_limit_for_file(path, start); };
    Document document = parse_document(path, read_file(path, limit));
    document.file = path;
    return document;
  });
}

Scene open_scene(const std::string& name) { return open_document(name).scene; }

Document open_document(const std::string& name) {
  std::vector<std::string> known;
  for (const EmbeddedFile& file : embedded_presets()) {
    if (key_of(file) == lowercase(name)) return built_in_scene(file);
    known.push_back(key_of(file));
  }
  if (const Model* model = find_model(name)) return Scene(*model);
  std::error_code ignored;
  if (std::filesystem::exists(name, ignored) || Path(name).has_extension())
    return read_document(name);
  for (const Model* model : all_models()) known.push_back(model->info().name);
  throw InputError(unknown("preset, model or file", name, known) + " See `motes list`.");
}

bool is_built_in(const std::string& name) {
  const auto files = embedded_presets();
  return find_model(name) != nullptr ||
         std::any_of(files.begin(), files.end(),
                     [&](const EmbeddedFile& file) { return key_of(file) == lowercase(name); });
}

std::optional<std::string> native_ending_of(const Path& path) {
  for (const Model* model : all_models()) {
    if (const FileFormat* format = format_for(path, *model)) return format->ending;
  }
  const std::string bytes = read_file(path, size_limit_for);
  if (is_archive(bytes)) return snapshot_ending;
  if (is_png(bytes)) return ".png";
  try {
    parse_preset(bytes);
    return preset_ending;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<std::string> scene_endings(const Model& model) {
  std::vector<std::string> endings{preset_ending, snapshot_ending};
  for (const FileFormat& format : model.info().formats) endings.push_back(format.ending);
  return endings;
}

std::vector<std::string> readable_endings() {
  std::vector<std::string> endings{preset_ending, snapshot_ending, ".png", ".zip",
                                   ".tsv",        ".txt",          ""};
  for (const Model* model : all_models()) {
    for (const FileFormat& format : model->info().formats) endings.push_back(format.ending);
  }
  return endings;
}

void register_model(const Model& model) {
  const std::string& name = model.info().name;
  if (name.empty() || name != lowercase(trimmed(name)) || find_model(name) != nullptr)
    throw std::invalid_argument(in_quotes(name) + " is not a new model name in lower case");
  const std::vector<std::string> taken = readable_endings();
  for (const FileFormat& format : model.info().formats) {
    if (std::find(taken.begin(), taken.end(), format.ending) != taken.end())
      throw std::invalid_argument("the file ending " + in_quotes(format.ending) + " is taken");
  }
  add_model(model);
}

void check_scene_ending(const Path& path, const Model& model) {
  const std::vector<std::string> endings = scene_endings(model);
  if (std::find(endings.begin(), endings.end(), ending_of(path)) == endings.end()) {
    throw InputError(path.string() + ": a " + model.info().name + " scene's file must end in " +
                     joined(endings, " or "));
  }
}

std::vector<std::string> write_document(const Path& path, const Document& document) {
  const Scene& scene = document.scene;
  check_scene_ending(path, *scene.model);
  std::vector<std::string> warnings;
  if (ending_of(path) == snapshot_ending) {
    write_file(path, snapshot_bytes(document, warnings));
  } else {
    const FileFormat* format = format_for(path, *scene.model);
    write_file(path, format != nullptr ? format->write(scene.settled_params(), warnings)
                                       : preset_text(scene));
    if (format != nullptr && !scene.tracks.empty())
      warnings.emplace_back("it holds no tracks; a preset (.json) keeps them");
    if (format != nullptr && !scene.notes.empty() && scene.notes != scene.model->info().notes)
      warnings.emplace_back("it does not hold the present notes; a preset (.json) keeps them");
    if (scene.particles)
      warnings.emplace_back("it holds no particles to start from; a snapshot (.motes) keeps them");
  }
  for (std::string& warning : warnings) warning.insert(0, path.string() + ": ");
  return warnings;
}

}  // namespace motes

#include "io/preset.hpp"

#include <algorithm>

#include "core/edit.hpp"
#include "core/key_path.hpp"
#include "core/text.hpp"
#include "io/fields.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "io/track_fields.hpp"
#include "models/registry.hpp"
#include "tracks/compiled_track.hpp"

namespace motes {
namespace {

constexpr int preset_format = 2;
constexpr std::string_view view_prefix = "view.";

std::vector<Event> events_from(const Value& value, const Params& params) {
  std::vector<Event> events;
  for (const Value& item : items_of("events", value)) {
    events.push_back(about("events[" + std::to_string(events.size()) + "]", [&] {
      refuse_other_keys(item, {"step", "set"});
      if (item.record().size() < 2) throw InputError(R"(it needs both "step" and "set")");
      Event event{.step = whole_number("step", item.at("step"))};
      for (const auto& [key, setting] : fields_of("set", item.at("set"))) {
        event.changes.push_back({key, part_at(params.declaration(key), key).validated(setting)});
      }
      return event;
    }));
  }
  std::stable_sort(events.begin(), events.end(),
                   [](const Event& a, const Event& b) { return a.step < b.step; });
  return events;
}

Value value_of(const Event& event) {
  Value::Record settings;
  for (const Change& change : event.changes) settings.emplace_back(change.key, change.value);
  return Value::Record{{"step", static_cast<double>(event.step)}, {"set", settings}};
}

/// Empty if the preset has no such key. One text by itself is a list of one.
std::vector<std::string> texts_in(const Value& preset, const std::string& key) {
  const Value* given = preset.find(key);
  if (given == nullptr) return {};
  const Param rule{.key = key,
                   .kind = Kind::list,
                   .parts = {{.kind = Kind::text, .limits = {0, 100}}},
                   .length = {0, 100}};
  const Value list = rule.validated(given->is_text() ? Value::List{*given} : *given);
  std::vector<std::string> texts;
  for (const Value& item : list.list()) {
    const std::string text(trimmed(item.text()));
    if (!text.empty() && std::ranges::count(texts, text) == 0) texts.push_back(text);
  }
  return texts;
}

/// JSON has no texts of several lines, so people also write notes as a list of lines.
std::string notes_in(const Value& preset) {
  const Value* notes = preset.find("notes");
  if (notes == nullptr || !notes->is_list()) return text_in(preset, "notes");
  std::vector<std::string> lines;
  for (const Value& line : notes->list())
    lines.push_back(text_in(Value::Record{{"notes", line}}, "notes"));
  return text_in(Value::Record{{"notes", joined(lines, "\n")}}, "notes");
}

void read_lesson(const Value& preset, Scene& scene) {
  scene.tags = texts_in(preset, "tags");
  scene.notes = notes_in(preset);
  scene.pinned = texts_in(preset, "pinned");
  for (const std::string& path : scene.pinned)
    about("pinned", [&] { part_at(scene.params.declaration(path), path); });
}

/// What is empty is left out, so that older releases still open the file.
void write_lesson(const Scene& scene, Value::Record& preset) {
  if (!scene.tags.empty())
    preset.emplace_back("tags", Value::List(scene.tags.begin(), scene.tags.end()));
  if (!scene.notes.empty()) preset.emplace_back("notes", scene.notes);
  Value::List pinned;
  for (const std::string& path : scene.pinned) {
    // An edit of a rule may have taken the slider away.
    if (scene.params.has(key_of(path))) pinned.emplace_back(path);
  }
  if (!pinned.empty()) preset.emplace_back("pinned", pinned);
}

}  // namespace

Scene parse_preset(std::string_view text) { return preset_from(parse_json(text)); }

Scene preset_from(const Value& preset) {
  fields_of("a preset's content", preset);
  // The format comes first: a newer file may have keys that this version does not know.
  if (const Value* format = preset.find("format");
      format != nullptr && whole_number("format", *format, 1) > preset_format) {
    throw InputError("has format " + described(*format) +
                     " and needs a newer Motes; this one reads formats 1 to " +
                     std::to_string(preset_format));
  }
  refuse_other_keys(preset, {"format", "model", "name", "description", "tags", "notes", "pinned",
                             "seed", "params", "view", "events", "tracks"});
  if (preset.find("model") == nullptr)
    throw InputError(R"(has no "model" key, such as "model": "lar")");

  Scene scene(model_named(text_in(preset, "model")));
  scene.name = text_in(preset, "name");
  scene.description = text_in(preset, "description");
  if (const Value* seed = preset.find("seed")) scene.seed = whole_number("seed", *seed);
  if (const Value* params = preset.find("params")) {
    std::vector<Change> values;
    for (const auto& [key, value] : fields_of("params", *params)) {
      if (key.starts_with(view_prefix))
        throw InputError(in_quotes(key) + R"( belongs in "view", without the prefix)");
      values.push_back({key, value});
    }
    // The variant of the model decides which other keys there are.
    EditedParams selected =
        about("params", [&] { return select_model(*scene.model, scene.params, values); });
    scene.model = selected.model;
    scene.params = std::move(selected.params);
    scene.params.set(values);
  }
  if (const Value* view = preset.find("view")) {
    for (const auto& [key, value] : fields_of("view", *view)) {
      scene.params.set(std::string(view_prefix) + key, value);
    }
  }
  if (const Value* events = preset.find("events"))
    scene.events = events_from(*events, scene.params);
  read_lesson(preset, scene);
  scene.check();
  if (const Value* tracks = preset.find("tracks")) scene.tracks = tracks_from(*tracks);
  check_tracks(scene);
  return scene;
}

std::string preset_text(const Scene& scene) {
  return pretty_json(preset_value(scene, scene.settled_params()));
}

Value preset_value(const Scene& scene, const Params& values) {
  Value::Record params;
  Value::Record view;
  for (const Param& param : values.table()) {
    if (param.is_view()) {
      view.emplace_back(param.key.substr(view_prefix.size()), values[param.key]);
    } else {
      params.emplace_back(param.key, values[param.key]);
    }
  }
  Value::List events;
  for (const Event& event : scene.events) events.push_back(value_of(event));
  Value::Record preset{{"format", preset_format},
                       {"model", scene.model->info().name},
                       {"name", scene.name},
                       {"description", scene.description}};
  write_lesson(scene, preset);
  preset.insert(preset.end(), {{"seed", static_cast<double>(scene.seed)},
                               {"params", params},
                               {"view", view},
                               {"events", events}});
  if (!scene.tracks.empty()) preset.emplace_back("tracks", tracks_value(scene));
  return preset;
}

Change parse_setting(std::string_view setting, const Params& params) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos)
    throw InputError(in_quotes(setting) + " must have the form KEY=VALUE");
  const std::string_view path = trimmed(setting.substr(0, equals));
  const Param param = part_at(params.declaration(path), path);
  const std::string text(setting.substr(equals + 1));
  Value value = text;
  try {
    const Value parsed = parse_json(text);
    // A text stays text even if it looks like a number.
    if (param.kind != Kind::text || parsed.is_text()) value = parsed;
  } catch (const InputError& error) {
    if (param.kind == Kind::list || param.kind == Kind::matrix || param.kind == Kind::record) {
      throw InputError(param.key + " " + error.what());
    }
    if (const auto number = parse_number(text); number && param.kind != Kind::text) value = *number;
  }
  return {param.key, param.validated(value)};
}

}  // namespace motes

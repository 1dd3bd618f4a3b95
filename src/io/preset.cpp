#include "io/preset.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "models/registry.hpp"

namespace motes {
namespace {

constexpr int preset_format = 1;
constexpr std::string_view view_prefix = "view.";

std::uint64_t whole_number(const std::string& key, const Value& value, double least = 0) {
  const Param rule{
      .key = key, .kind = Kind::integer, .limits = {least, static_cast<double>(max_seed)}};
  return static_cast<std::uint64_t>(rule.validated(value).number());
}

std::string text_of(const Value& preset, const std::string& key) {
  const Value* value = preset.find(key);
  const Param rule{.key = key, .kind = Kind::text, .limits = {0, 100'000}};
  return value != nullptr ? rule.validated(*value).text() : "";
}

const Value::Record& fields_of(const std::string& what, const Value& value) {
  if (!value.is_record()) {
    throw InputError(what + " is " + described(value) + ", but must be an object in braces");
  }
  return value.record();
}

void refuse_other_keys(const Value& object, const std::vector<std::string>& keys) {
  for (const auto& [key, value] : object.record()) {
    if (std::find(keys.begin(), keys.end(), key) == keys.end())
      throw InputError(unknown("key", key, keys));
  }
}

std::vector<Event> events_from(const Value& value, const Params& params) {
  if (!value.is_list()) throw InputError("events is " + described(value) + ", but must be a list");
  std::vector<Event> events;
  for (const Value& item : value.list()) {
    events.push_back(about("events[" + std::to_string(events.size()) + "]", [&] {
      fields_of("it", item);
      refuse_other_keys(item, {"step", "set"});
      if (item.record().size() < 2) throw InputError(R"(it needs both "step" and "set")");
      Event event{.step = whole_number("step", item.at("step"))};
      for (const auto& [key, setting] : fields_of("set", item.at("set"))) {
        event.changes.push_back({key, params.declaration(key).validated(setting)});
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

}  // namespace

std::uint64_t seed_from(const Value& value) { return whole_number("seed", value); }

Scene parse_preset(std::string_view text) {
  const Value preset = parse_json(text);
  fields_of("a preset's content", preset);
  // The format comes first: a newer file may have keys that this version does not know.
  if (const Value* format = preset.find("format");
      format != nullptr && whole_number("format", *format, 1) > preset_format) {
    throw InputError("has format " + described(*format) +
                     " and needs a newer Motes; this one reads format 1");
  }
  refuse_other_keys(preset,
                    {"format", "model", "name", "description", "seed", "params", "view", "events"});
  if (preset.find("model") == nullptr)
    throw InputError(R"(has no "model" key, such as "model": "lar")");

  Scene scene(model_named(text_of(preset, "model")));
  scene.name = text_of(preset, "name");
  scene.description = text_of(preset, "description");
  if (const Value* seed = preset.find("seed")) scene.seed = seed_from(*seed);
  if (const Value* params = preset.find("params")) {
    for (const auto& [key, value] : fields_of("params", *params)) {
      if (key.starts_with(view_prefix))
        throw InputError(in_quotes(key) + R"( belongs in "view", without the prefix)");
      scene.params.set(key, value);
    }
  }
  if (const Value* view = preset.find("view")) {
    for (const auto& [key, value] : fields_of("view", *view)) {
      scene.params.set(std::string(view_prefix) + key, value);
    }
  }
  if (const Value* events = preset.find("events"))
    scene.events = events_from(*events, scene.params);
  scene.check();
  return scene;
}

std::string preset_text(const Scene& scene) {
  const Params settled = scene.settled_params();
  Value::Record params;
  Value::Record view;
  for (const Param& param : settled.table()) {
    if (param.is_view()) {
      view.emplace_back(param.key.substr(view_prefix.size()), settled[param.key]);
    } else {
      params.emplace_back(param.key, settled[param.key]);
    }
  }
  Value::List events;
  for (const Event& event : scene.events) events.push_back(value_of(event));
  return pretty_json(Value::Record{{"format", preset_format},
                                   {"model", scene.model->info().name},
                                   {"name", scene.name},
                                   {"description", scene.description},
                                   {"seed", static_cast<double>(scene.seed)},
                                   {"params", params},
                                   {"view", view},
                                   {"events", events}});
}

Change parse_setting(std::string_view setting, const Params& params) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos)
    throw InputError(in_quotes(setting) + " must have the form KEY=VALUE");
  const Param& param = params.declaration(trimmed(setting.substr(0, equals)));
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

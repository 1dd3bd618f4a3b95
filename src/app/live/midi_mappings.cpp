#include "app/live/midi_mappings.hpp"

namespace motes {
namespace {

MidiMapping mapping_from(const Value& item) {
  return {item.at("controller").integer(), item.at("key").text(), item.at("model").text()};
}

Value mapping_value(const MidiMapping& mapping) {
  return Value::Record{
      {"controller", mapping.controller}, {"key", mapping.key}, {"model", mapping.model}};
}

bool applies_to(const MidiMapping& mapping, const Model& model) {
  return mapping.model.empty() || mapping.model == model.info().name;
}

}  // namespace

Param midi_mappings_param() {
  const Param mapping{
      .kind = Kind::record,
      .parts = {{.key = "controller", .kind = Kind::integer, .initial = 0, .limits = {0, 127}},
                {.key = "key", .kind = Kind::text, .initial = "", .limits = {0, 1000}},
                {.key = "model", .kind = Kind::text, .initial = "", .limits = {0, 1000}}}};
  return {.key = "midi",
          .kind = Kind::list,
          .initial = Value::List(),
          .parts = {mapping},
          .length = {0, 100'000}};
}

std::vector<MidiMapping> mappings_for(const Value& setting, const Model& model) {
  std::vector<MidiMapping> mappings;
  for (const Value& item : setting.list()) {
    if (MidiMapping mapping = mapping_from(item); applies_to(mapping, model))
      mappings.push_back(std::move(mapping));
  }
  return mappings;
}

Value with_mapping(const Value& setting, const Model& model, MidiMapping mapping) {
  mapping.model = mapping.key.starts_with("view.") ? "" : model.info().name;
  Value::List items = setting.list();
  std::erase_if(items, [&](const Value& item) {
    const MidiMapping old = mapping_from(item);
    return applies_to(old, model) &&
           (old.controller == mapping.controller || old.key == mapping.key);
  });
  items.push_back(mapping_value(mapping));
  return items;
}

Value without_mapping(const Value& setting, const MidiMapping& mapping) {
  Value::List items = setting.list();
  std::erase(items, mapping_value(mapping));
  return items;
}

}  // namespace motes

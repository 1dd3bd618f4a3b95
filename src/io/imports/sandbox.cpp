#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/fields.hpp"
#include "io/files.hpp"
#include "io/imports/imports.hpp"

namespace motes::imports {
namespace {

/// A part of the file, and the parameter that it becomes.
struct Part {
  const char* type;  ///< As `types` lists it.
  const char* name;
  const char* key;
  const char* assumed_if_missing;
};

constexpr std::array<Part, 4> parts{{{"forces", "forces", "matrix", "random forces"},
                                     {"radii", "minRadius", "core_radii", "an inner radius of 18"},
                                     {"radii", "maxRadius", "radii", "an outer radius of 48"},
                                     {"colors", "colors", "colors", "Motes's own colors"}}};

const Value* find_part(const Value& json, const Part& part) {
  const Value* types = json.find("types");
  const bool listed = types != nullptr && std::count(items_of("types", *types).begin(),
                                                     types->list().end(), Value(part.type)) > 0;
  if (types != nullptr && !listed) return nullptr;
  const Value* owner = std::string_view(part.type) == "colors" ? &json : json.find("matrices");
  const Value* found = owner != nullptr && owner->is_record() ? owner->find(part.name) : nullptr;
  if (found == nullptr && listed)
    throw InputError(fmt::format("types lists {}, but {} is missing", part.type, part.name));
  return found;
}

/// That program writes null for an optional field that was left empty.
Value without_nulls(const Value& value) {
  if (!value.is_record()) return value;
  Value::Record fields;
  for (const auto& [key, field] : value.record()) {
    if (field != Value()) fields.emplace_back(key, without_nulls(field));
  }
  return fields;
}

}  // namespace

bool is_sandbox_preset(const Value& json) {
  if (!json.is_record() || json.find("model") != nullptr) return false;
  const Value* version = json.find("v");
  return version != nullptr && (version->is_number() || json.find("matrices") != nullptr);
}

Document sandbox_preset(const Value& file) {
  const Value json = without_nulls(file);
  if (const Value& version = field_of(json, "v"); version != Value(1)) {
    throw InputError("is a Sandbox Science preset of version " + described(version) +
                     ", but only version 1 is known");
  }
  Document document(foreign_life({1920, 1080}, 48, 2));
  Scene& scene = document.scene;
  if (const Value* meta = json.find("meta")) {
    scene.name = text_in(*meta, "name");
    scene.description = text_in(*meta, "description");
  }
  scene.params.set(std::vector<Change>{{"law", "tent"},
                                       {"core_radius", 18},
                                       {"core_strength", 1},
                                       {"friction_decay", 0.7},
                                       {"gain", 1.0 / 60},
                                       {"count", 64'000}});
  std::vector<std::string> assumed;
  const Part* first = nullptr;
  for (const Part& part : parts) {
    const Value* value = find_part(json, part);
    if (value == nullptr) {
      assumed.emplace_back(part.assumed_if_missing);
      continue;
    }
    about(part.name, [&] { scene.params.set(part.key, *value); });
    const auto species = static_cast<double>(value->list().size());
    if (first == nullptr) {
      first = &part;
      about(part.name, [&] { scene.params.set("species", species); });
    } else if (scene.params["species"] != Value(species)) {
      throw InputError(fmt::format("{} is for {} species, but {} is for {}", part.name, species,
                                   first->name, scene.params["species"].number()));
    }
  }
  if (first == nullptr)
    throw InputError("is a Sandbox Science preset without forces, radii or colors");
  match_generator_to_matrix(scene);
  scene.check();
  if (json.find("settings") != nullptr) {
    document.notes.emplace_back(
        "Its settings (count, friction and force) are ignored, as Sandbox Science ignores them. "
        "That program's defaults are used, with 64,000 particles.");
  } else {
    assumed.emplace_back("64,000 particles");
  }
  assumed.emplace_back("a wrapped world of 1920 x 1080");
  document.notes.push_back("Not in the file, and assumed: " + joined(assumed, "; ") + ".");
  return document;
}

}  // namespace motes::imports

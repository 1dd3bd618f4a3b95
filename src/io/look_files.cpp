#include "io/look_files.hpp"

#include <algorithm>

#include "core/color_list.hpp"
#include "core/text.hpp"
#include "io/fields.hpp"
#include "io/folders.hpp"
#include "io/json.hpp"
#include "io/picture.hpp"
#include "motes/palette.hpp"

namespace motes {
namespace {

constexpr int look_format = 1;
constexpr std::size_t max_look_bytes = 1U << 20U;
constexpr std::size_t colors_from_picture = 6;
constexpr std::string_view look_key_prefix = "view.";

Path looks_folder() { return user_data_folder() / "motes" / "looks"; }

NamedLook read_look(const Path& path) {
  NamedLook look =
      about(path.string(), [&] { return parse_look(read_file(path, max_look_bytes)); });
  if (look.name.empty()) look.name = path.stem().string();
  return look;
}

}  // namespace

NamedLook parse_look(std::string_view text) {
  const Value file = parse_json(text);
  fields_of("a look's content", file);
  if (const Value* format = file.find("format");
      format != nullptr && whole_number("format", *format, 1) > look_format)
    throw InputError("has format " + described(*format) + " and needs a newer Motes");
  if (file.find("model") != nullptr) throw InputError("is a preset, and not a look");
  refuse_other_keys(file, {"format", "name", "view"});
  NamedLook look{text_in(file, "name"), {}};
  Params checked(named_look_params());
  for (const auto& [name, value] : fields_of("view", field_of(file, "view"))) {
    const std::string key = std::string(look_key_prefix) + name;
    checked.set(key, value);
    look.settings.push_back({key, value});
  }
  return look;
}

std::string look_text(const NamedLook& look) {
  Value::Record view;
  for (const Param& param : named_look_params())
    view.emplace_back(param.key.substr(look_key_prefix.size()), look[param.key]);
  return pretty_json(Value::Record{{"format", look_format}, {"name", look.name}, {"view", view}});
}

Path saved_look_path(const std::string& name) {
  // The hash keeps names apart that give the same stem, such as any two in another script.
  const std::uint64_t hash = Random(0, lowercase(name)).bits() % 100'000;
  return looks_folder() / (file_stem_for(name) + "-" + std::to_string(hash) + ".json");
}

std::vector<NamedLook> saved_looks() {
  std::vector<NamedLook> looks;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(looks_folder(), no_folder)) {
    if (ending_of(entry.path()) != ".json") continue;
    try {
      looks.push_back(read_look(entry.path()));
      looks.back().file = entry.path();
    } catch (const InputError&) {
      continue;  // Naming the file with --look says what is wrong.
    }
  }
  std::ranges::sort(looks, {}, &NamedLook::name);
  return looks;
}

void save_look(const NamedLook& look) {
  make_folder(looks_folder());
  write_file(saved_look_path(look.name), look_text(look));
}

Value palette_from_picture(const Path& path) {
  const std::vector<Color> colors = main_colors_of(read_picture_file(path), colors_from_picture);
  if (colors.empty()) throw InputError(path.string() + ": is transparent, and so has no colors");
  return palette_value(colors);
}

std::vector<Change> changes_for_look(const std::string& name, const Params& params,
                                     const Sprites& sprites) {
  std::vector<NamedLook> known = saved_looks();
  known.insert(known.begin(), built_in_looks().begin(), built_in_looks().end());
  for (const NamedLook& look : known) {
    if (lowercase(look.name) == lowercase(name)) return changes_for(look, params, sprites);
  }
  const std::string ending = ending_of(name);
  if (ending == ".json") return changes_for(read_look(name), params, sprites);
  if (!ending.empty()) return {{palette_key, palette_from_picture(name)}};
  throw InputError(unknown("look", name, names_in(known)) + " There are " +
                   joined(names_in(known)) + ".");
}

}  // namespace motes

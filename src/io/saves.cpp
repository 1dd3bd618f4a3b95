#include "io/saves.hpp"

#include "core/text.hpp"
#include "io/folders.hpp"
#include "io/json.hpp"
#include "io/preset.hpp"
#include "io/scenes.hpp"

namespace motes {
namespace {

void move_file(const Path& from, const Path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) throw InputError(from.string() + ": cannot be moved: " + lowercase(error.message()));
}

Path free_place_in(const Path& folder, const Path& file) {
  return unused_path(folder, file.stem().string(), file.extension().string());
}

void set_name_in_preset(const Path& path, const std::string& name) {
  const Value preset = parse_json(read_file(path, max_preset_bytes));
  Value::Record fields = preset.record();
  if (preset.find("name") == nullptr) fields.emplace_back("name", name);
  write_file(path, pretty_json(Value(fields).with("name", name)));
}

void set_name_in_snapshot(const Path& path, const std::string& name) {
  Document document = read_document(path);
  if (!document.moment) return;
  auto scene = std::make_shared<Scene>(*document.moment->scene);
  scene->name = document.scene.name = name;
  document.moment = std::make_shared<Moment>(Moment{std::move(scene), document.moment->world});
  write_document(path, document);
}

}  // namespace

Path rename_save(const Path& path, const std::string& name) {
  if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos)
    throw InputError("A name cannot be empty, begin with a period, or have a slash in it.");
  const std::string file_name = name + path.extension().string();
  if (const auto problem = file_name_problem(file_name))
    throw InputError("This name cannot be used: " + *problem + ".");
  Path renamed = path.parent_path() / file_name;
  std::error_code absent;
  if (std::filesystem::exists(renamed, absent) &&
      !std::filesystem::equivalent(path, renamed, absent))
    throw InputError("Another of your saves is called " + in_quotes(name) + ".");
  const std::optional<std::string> ending = native_ending_of(path);
  move_file(path, renamed);
  if (ending != ending_of(renamed)) return renamed;
  if (ending == preset_ending) set_name_in_preset(renamed, name);
  if (ending == snapshot_ending) set_name_in_snapshot(renamed, name);
  return renamed;
}

Path delete_save(const Path& path) {
  const Path folder = path.parent_path() / "Deleted";
  make_folder(folder);
  Path deleted = free_place_in(folder, path);
  move_file(path, deleted);
  return deleted;
}

void restore_save(const Path& deleted, const Path& original) {
  move_file(deleted, free_place_in(original.parent_path(), original));
}

}  // namespace motes

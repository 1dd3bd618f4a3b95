#include "io/folders.hpp"

#include <cstdlib>
#include <fstream>

#include "core/text.hpp"

namespace motes {
namespace {

Path from_environment(const char* variable, const Path& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0' ? Path(value) : otherwise;
}

/// Desktops name it in the user's language, in a line such as XDG_PICTURES_DIR="$HOME/Bilder".
Path pictures_folder() {
  constexpr std::string_view assignment = "XDG_PICTURES_DIR=\"";
  std::ifstream names(from_environment("XDG_CONFIG_HOME", home_folder() / ".config") /
                      "user-dirs.dirs");
  for (std::string line; std::getline(names, line);) {
    if (!line.starts_with(assignment)) continue;
    const std::string value = line.substr(assignment.size(), line.rfind('"') - assignment.size());
    return value.starts_with("$HOME/") ? home_folder() / value.substr(6) : Path(value);
  }
  return home_folder() / "Pictures";
}

}  // namespace

Path home_folder() { return from_environment("HOME", "."); }

Path user_presets_folder() {
  return from_environment("XDG_DATA_HOME", home_folder() / ".local" / "share") / "motes" /
         "presets";
}

Path settings_folder() {
  return from_environment("XDG_CONFIG_HOME", home_folder() / ".config") / "motes";
}

Path state_folder() {
  return from_environment("XDG_STATE_HOME", home_folder() / ".local" / "state") / "motes";
}

Path thumbnails_folder() {
  return from_environment("XDG_CACHE_HOME", home_folder() / ".cache") / "motes";
}

Path default_output_folder() { return pictures_folder() / "Motes"; }

void make_folder(const Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw InputError(folder.string() +
                     ": the folder cannot be made: " + lowercase(error.message()));
}

}  // namespace motes

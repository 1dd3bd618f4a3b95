#include "io/folders.hpp"

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "core/text.hpp"

namespace motes {
namespace {

/// The XDG Base Directory Specification says to ignore a path that is not absolute.
Path from_environment(const char* variable, const Path& otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr && Path(value).is_absolute() ? Path(value) : otherwise;
}

/// A value in user-dirs.dirs is quoted as for a shell, and is absolute or starts with $HOME.
std::optional<Path> user_dir_from(std::string_view value) {
  std::string text;
  std::istringstream(std::string(value)) >> std::quoted(text);
  for (const std::string home : {"$HOME", "${HOME}"}) {
    if (text == home) return home_folder();
    if (text.starts_with(home + "/"))
      return home_folder() / Path(text.substr(home.size())).relative_path();
  }
  return Path(text).is_absolute() ? std::optional<Path>(text) : std::nullopt;
}

/// Desktops name it in the user's language, in a line such as XDG_PICTURES_DIR="$HOME/Bilder".
Path pictures_folder() {
  Path folder = home_folder() / "Pictures";
  std::ifstream names(from_environment("XDG_CONFIG_HOME", home_folder() / ".config") /
                      "user-dirs.dirs");
  for (std::string line; std::getline(names, line);) {
    const std::size_t equals = line.find('=');
    if (equals != std::string::npos && trimmed(line.substr(0, equals)) == "XDG_PICTURES_DIR")
      folder = user_dir_from(line.substr(equals + 1)).value_or(folder);
  }
  return folder;
}

}  // namespace

Path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? home : ".";
}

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

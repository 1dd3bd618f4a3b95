#include "platform/user_folders.hpp"

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <optional>
#include <sstream>

namespace motes {
namespace {

/// The XDG Base Directory Specification says to ignore a path that is not absolute.
Path xdg_folder(const char* variable, const char* default_in_home) {
  const char* value = std::getenv(variable);
  if (value != nullptr && Path(value).is_absolute()) return value;
  return home_folder() / default_in_home;
}

/// A value in user-dirs.dirs is quoted as for a shell, and is absolute or starts with $HOME.
std::optional<Path> parse_user_dir(const std::string& value) {
  std::string text;
  std::istringstream(value) >> std::quoted(text);
  for (const std::string home : {"$HOME", "${HOME}"}) {
    if (text == home) return home_folder();
    if (text.starts_with(home + "/"))
      return home_folder() / Path(text.substr(home.size())).relative_path();
  }
  if (Path(text).is_absolute()) return text;
  return std::nullopt;
}

}  // namespace

Path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr && *home != '\0' ? home : ".";
}

// Desktops name it in the user's language, in a line such as XDG_PICTURES_DIR="$HOME/Bilder".
Path pictures_folder() {
  Path folder = home_folder() / "Pictures";
  std::ifstream settings(user_config_folder() / "user-dirs.dirs");
  for (std::string line; std::getline(settings, line);) {
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) continue;
    std::string key;
    std::istringstream(line.substr(0, equals)) >> key;
    if (key == "XDG_PICTURES_DIR")
      folder = parse_user_dir(line.substr(equals + 1)).value_or(folder);
  }
  return folder;
}

std::vector<Path> drives() { return {}; }

Path user_data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

Path user_config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

Path user_state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

Path user_cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

}  // namespace motes

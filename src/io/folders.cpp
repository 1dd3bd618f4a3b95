#include "io/folders.hpp"

#include "core/text.hpp"

namespace motes {

Path user_presets_folder() { return user_data_folder() / "motes" / "presets"; }

Path settings_folder() { return user_config_folder() / "motes"; }

Path state_folder() { return user_state_folder() / "motes"; }

Path thumbnails_folder() { return user_cache_folder() / "motes"; }

Path default_output_folder() { return pictures_folder() / "Motes"; }

void make_folder(const Path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw InputError(folder.string() +
                     ": the folder cannot be made: " + lowercase(error.message()));
  }
}

}  // namespace motes

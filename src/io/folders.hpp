#pragma once

#include "io/files.hpp"
#include "platform/user_folders.hpp"

/// The folders in which Motes keeps the user's files. None of them need exist yet.
namespace motes {

Path user_presets_folder();
Path settings_folder();
/// For the autosave.
Path state_folder();
Path thumbnails_folder();
/// For screenshots and videos.
Path default_output_folder();

/// Creates the folder and its parents if they do not exist. Throws InputError on failure.
void make_folder(const Path& folder);

}  // namespace motes

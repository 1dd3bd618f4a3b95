#pragma once

#include "io/files.hpp"

/// The user's folders, by the XDG conventions. None of them need exist yet.
namespace motes {

Path home_folder();
Path user_presets_folder();
Path settings_folder();
/// For the autosave.
Path state_folder();
Path thumbnails_folder();
/// `Motes` in the pictures folder.
Path default_output_folder();

/// Throws InputError if the folder is not there and cannot be made.
void make_folder(const Path& folder);

}  // namespace motes

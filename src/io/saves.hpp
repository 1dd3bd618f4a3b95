#pragma once

#include "io/files.hpp"

/// Tidying the user's saved scenes. Each function throws InputError and loses nothing on failure.
namespace motes {

/// Gives the file another name and, if it is a preset or a snapshot, the scene in it too. Returns
/// the new path.
Path rename_save(const Path& path, const std::string& name);

/// Moves the file into the folder "Deleted" beside it, and returns its place there.
Path delete_save(const Path& path);
/// Undoes that. If another file has taken its place meanwhile, it gets a number.
void restore_save(const Path& deleted, const Path& original);

}  // namespace motes

#pragma once

#include <vector>

#include "platform/file_system.hpp"

/// Where the system's conventions put a user's files. None of these folders need exist.
namespace motes {

Path home_folder();
Path pictures_folder();

/// The top folder of each drive. Empty on systems that keep all drives in one tree of folders.
std::vector<Path> drives();

/// Each of these holds a folder for every program.
Path user_data_folder();    ///< For what the user has made.
Path user_config_folder();  ///< For settings.
Path user_state_folder();   ///< For what carries over from one launch to the next.
Path user_cache_folder();   ///< For what can be made again.

}  // namespace motes
